//go:build differential

package frontend

import (
	"os"
	"testing"
)

func oracleOutput(tb testing.TB) string {
	tb.Helper()
	path := os.Getenv("NBCHECK_ORACLE")
	if path == "" {
		tb.Fatal("NBCHECK_ORACLE must name a file that testdata/oracle.py wrote")
	}
	return path
}

func TestAgreesWithCPython(t *testing.T) { checkVerdicts(t, oracleOutput(t)) }

func BenchmarkCorpus(b *testing.B) { benchmarkVerdicts(b, oracleOutput(b)) }
