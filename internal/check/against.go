package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nbcheck/analyses/expectations"
	"nbcheck/analyses/schema"
)

// Files returns the inputs that are files, each path once.
func (s *Survey) Files() (files []*Input) {
	for _, input := range s.Inputs {
		if input.Source != nil && !slices.ContainsFunc(files, func(other *Input) bool { return other.Source.Path == input.Source.Path }) {
			files = append(files, input)
		}
	}
	return files
}

// Pick keeps only the inputs of that name. The name of a file will do for its path.
func (s *Survey) Pick(name string) error {
	all := s.Inputs
	for _, matches := range []func(string) bool{
		func(own string) bool { return own == name },
		func(own string) bool { return strings.EqualFold(filepath.Base(own), filepath.Base(name)) },
	} {
		if picked := slices.DeleteFunc(slices.Clone(all), func(input *Input) bool { return !matches(input.Name) }); len(picked) > 0 {
			s.Inputs = picked
			return nil
		}
	}
	return fmt.Errorf("%s has no input %q; it has %s", s.Path, name, Names(all))
}

// Names lists inputs for a message.
func Names(inputs []*Input) string {
	names := make([]string, len(inputs))
	for i, input := range inputs {
		names[i] = fmt.Sprintf("%q", input.Name)
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(slices.Compact(names), ", ")
}

// Against checks the notebook as if it read another file in the place of one of its inputs. It returns that input,
// and only the findings that the file brings.
func (s *Survey) Against(file string) (*Input, Result, error) {
	input, err := s.replacedBy(file)
	if err != nil {
		return nil, Result{}, err
	}
	folder, source := s.checker.beside(s.Path), *input.Source
	folder.Substitutes, source.Path = map[string]string{file: file}, file
	if !folder.Header(&source).Read {
		return nil, Result{}, fmt.Errorf("%s cannot be read as %s reads %s: %s", file, s.Path, input.Name, folder.WhyUnread(&source))
	}
	reading := func(substitute string) dataAccess {
		return dataAccess{onlyFile{folder, substitute}, map[string]string{input.Source.Path: substitute}}
	}
	result, without := s.checker.check(s.notebook, s.Path, reading(file)), s.checker.check(s.notebook, s.Path, reading(""))
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool {
		return slices.ContainsFunc(without.Findings, func(g Finding) bool { return f.Rule == g.Rule && f.Start == g.Start })
	})
	if len(result.Findings) == 0 {
		result.Findings = s.idled(input, reading(file))
	}
	return input, result, nil
}

// idled returns a finding if some code has no column to work on in the other data.
func (s *Survey) idled(input *Input, data dataAccess) []Finding {
	other, _ := s.checker.interpret(s.notebook, s.Path, data)
	if found := expectations.Idled(input.nodes[0], s.graph, other); found != nil && s.checker.Selected[found.Rule] {
		if finding := resolveFinding(s.notebook, *found); !suppressionsIn(s.notebook).cover(finding) {
			return []Finding{finding}
		}
	}
	return nil
}

// onlyFile streams one file, and only reads the headers of the others.
type onlyFile struct {
	schema.Files
	path string
}

func (f onlyFile) Check(source *schema.Source, expectations []schema.Expectation) schema.Report {
	if source.Path != f.path {
		return schema.Report{}
	}
	return f.Files.Check(source, expectations)
}

// replacedBy returns the input that a file is meant for: the only one, the one of its name, or the one with which
// it shares the most columns.
func (s *Survey) replacedBy(file string) (*Input, error) {
	files := s.Files()
	if len(files) == 0 {
		return nil, fmt.Errorf("%s loads no data file", s.Path)
	}
	folder := s.checker.beside(s.Path)
	folder.Substitutes = map[string]string{file: file}
	var best []*Input
	most := -1
	if _, err := os.Stat(file); err != nil {
		return nil, err
	}
	for _, input := range files {
		source, shared := *input.Source, 0
		source.Path = file
		header := folder.Header(&source)
		found := header.Found
		if header.Misread != nil {
			found = header.Misread.Columns
		}
		for _, column := range input.Columns {
			if slices.Contains(found, column.Name) {
				shared++
			}
		}
		if filepath.Base(input.Name) == filepath.Base(file) {
			shared = len(found) + 1<<20
		}
		if shared > most {
			best, most = nil, shared
		}
		if shared == most {
			best = append(best, input)
		}
	}
	if len(best) > 1 {
		return nil, fmt.Errorf("%s could stand for any of %s; name one with --input", file, Names(best))
	}
	return best[0], nil
}
