package runner

import "golang.org/x/sys/unix"

func processes() []process {
	var table []process
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, info := range all {
		table = append(table, process{int(info.Proc.P_pid), int(info.Eproc.Ppid)})
	}
	return table
}
