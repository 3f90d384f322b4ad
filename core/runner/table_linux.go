package runner

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
)

func processes() []process {
	var table []process
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The line is "id (name) state parent ...", and the name may hold anything.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		var state string
		var parent int
		if _, err := fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent); err == nil {
			table = append(table, process{id, parent})
		}
	}
	return table
}
