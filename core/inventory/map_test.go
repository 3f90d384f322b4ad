package inventory

import (
	"fmt"
	"strings"
	"testing"
)

func TestMapPassesAPanicToItsCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "a faulty rule") {
			t.Errorf("recovered %s", cause)
		}
	}()
	_, _ = Map(t.Context(), make([]*File, 3), func(*File) int { panic("a faulty rule") }, nil)
}
