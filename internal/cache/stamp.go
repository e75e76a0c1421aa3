package cache

// Stamp returns what tells one version of a file from another. It is empty if there is no file.
func Stamp(path string) string {
	text, _ := stamp(path)
	return text
}
