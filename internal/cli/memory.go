package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapBudget is how far garbage may fill the heap. A run is short and keeps little, so collecting
// seldom saves time at little cost.
const heapBudget = 96 << 20

// paceCollector lets the live heap grow up to fivefold within the budget, and sets the pace anew after
// each collection. A memory limit instead would collect without pause once a huge file outgrows it.
func paceCollector(live uint64) {
	debug.SetGCPercent(int(min(500, max(150, 100*heapBudget/(live+1)))) - 100)
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector(liveHeap()) }, struct{}{})
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
