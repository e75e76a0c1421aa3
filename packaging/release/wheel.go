//go:build release

package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

// wheel holds the program as a script, which installers put on the environment's PATH. No Python starts it.
func (r release) wheel(p platform, program file, licenses []file) (file, error) {
	const anyPython = "py3-none-"
	name := "nbcheck-" + r.version.python
	info := name + ".dist-info"
	description := []byte("Wheel-Version: 1.0\nGenerator: nbcheck\nRoot-Is-Purelib: false\n")
	for tag := range strings.SplitSeq(p.wheelTags, ".") {
		description = fmt.Appendln(description, "Tag:", anyPython+tag)
	}
	files := slices.Concat(
		below(name+".data/scripts", program),
		below(info+"/licenses", licenses...),
		below(info, r.metadata(licenses), file{name: "WHEEL", data: description}),
	)
	return zipOf(name+"-"+anyPython+p.wheelTags+".whl", append(files, record(info+"/RECORD", files)))
}

func (r release) metadata(licenses []file) file {
	text := fmt.Appendf(nil, `Metadata-Version: 2.4
Name: nbcheck
Version: %s
Summary: Find silent bugs in data-science notebooks without running them
Description-Content-Type: text/markdown
License-Expression: MIT
`, r.version.python)
	for _, license := range licenses {
		text = fmt.Appendln(text, "License-File:", license.name)
	}
	return file{name: "METADATA", data: fmt.Appendf(text, "\n%s", r.readme.data)}
}

// record lists the files with their hashes, and itself without one.
func record(name string, files []file) file {
	var rows []byte
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		rows = fmt.Appendf(rows, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	return file{name: name, data: fmt.Appendf(rows, "%s,,\n", name)}
}
