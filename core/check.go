package core

import (
	"context"

	"skillbench/core/lint"
	"skillbench/core/snapshot"
)

// Check runs the rules over one repository. The error is a *config.Error or the context's.
func Check(ctx context.Context, s *snapshot.Snapshot, options lint.Options) (lint.Result, error) {
	return lint.Run(ctx, s, options)
}
