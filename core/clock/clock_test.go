package clock

import (
	"strings"
	"testing"
	"time"
)

func TestSourceDateEpoch(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "86400")
	if now, err := Now(); err != nil || now.Format(time.RFC3339) != "1970-01-02T00:00:00Z" {
		t.Errorf("got %v, %v", now, err)
	}
	t.Setenv("SOURCE_DATE_EPOCH", "yesterday")
	if _, err := Now(); err == nil || !strings.Contains(err.Error(), `not "yesterday"`) {
		t.Errorf("got %v", err)
	}
}
