package probe

import (
	"bufio"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"skillbench/core/text"
)

// systemLibrary matches what every machine of a system has: its C runtime, and on macOS and Windows its own libraries.
var systemLibrary = text.Pattern(`(?i)^(lib(c|m|dl|rt|pthread|util|resolv|gcc_s)[.-]|ld-|ld64\.|/usr/lib/|/System/Library/|api-ms-win-|` +
	`(kernel32|ntdll|user32|advapi32|shell32|ole32|oleaut32|ws2_32|bcrypt|bcryptprimitives|` +
	`crypt32|secur32|userenv|msvcrt|ucrtbase|iphlpapi|shlwapi|psapi|winmm|dbghelp)\.dll$)`)

// needs returns what a program must find on a machine, besides itself and the system.
func needs(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	first, _ := bufio.NewReader(io.LimitReader(file, 256)).ReadString('\n')
	if interpreter, isScript := strings.CutPrefix(first, "#!"); isScript {
		return []string{"the interpreter " + strings.TrimPrefix(strings.TrimSpace(interpreter), "/usr/bin/env ")}, nil
	}
	linked, err := libraries(file)
	return slices.DeleteFunc(linked, systemLibrary().MatchString), err
}

func libraries(file io.ReaderAt) ([]string, error) {
	if program, err := elf.NewFile(file); err == nil {
		return program.ImportedLibraries()
	}
	if program, err := macho.NewFile(file); err == nil {
		return program.ImportedLibraries()
	}
	if universal, err := macho.NewFatFile(file); err == nil {
		return universal.Arches[0].ImportedLibraries()
	}
	program, err := pe.NewFile(file)
	if err != nil {
		return nil, errors.New("it is not an ELF, Mach-O or PE program")
	}
	// pe leaves ImportedLibraries empty; each symbol is "name:library".
	symbols, err := program.ImportedSymbols()
	for i, symbol := range symbols {
		_, symbols[i], _ = strings.Cut(symbol, ":")
	}
	return slices.Compact(symbols), err
}
