// Command nbcheck finds silent bugs in data-science notebooks without running them.
package main

import (
	"os"

	"nbcheck/internal/cli"
)

func main() { os.Exit(cli.Main()) }
