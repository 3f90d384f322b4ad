// Package clock tells the time that goes into rendered text.
package clock

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

// Now returns the time in UTC. SOURCE_DATE_EPOCH pins it, so that output can be reproduced.
func Now() (time.Time, error) {
	pinned := os.Getenv("SOURCE_DATE_EPOCH")
	if pinned == "" {
		return time.Now().UTC(), nil
	}
	seconds, err := strconv.ParseInt(pinned, 10, 64)
	if err != nil {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH must be a whole number of seconds, not %q", pinned)
	}
	return time.Unix(seconds, 0).UTC(), nil
}
