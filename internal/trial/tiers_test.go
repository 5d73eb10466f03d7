package trial

import (
	"slices"
	"strings"
	"testing"
)

// Outside the awkward tier a solver may assume distinct dots, none on a fold
// line, and no overhang. That must hold all the way down.
func TestSheetsKeepTheRules(t *testing.T) {
	for _, p := range FoldTiers() {
		if p.Tier == Awkward || p.Name == "large" {
			continue
		}
		keepsThem := func(m Model) bool {
			if fault := brokenRule(m.Text()); fault != "" {
				t.Fatalf("%s at %d bytes: %s", p.Name, len(m.Text()), fault)
			}
			return true
		}
		m := p.Model
		keepsThem(m)
		smallest := string(Shrink(m, keepsThem).Text())
		folds := map[string]int{Real: 12, Rules: 1}[p.Tier]
		if strings.Count(smallest, ",") != 1 || strings.Count(smallest, "fold") != folds {
			t.Errorf("%s shrinks to %q, want one dot and %d folds", p.Name, smallest, folds)
		}
	}
}

func brokenRule(text []byte) string {
	m, err := ParseSheet(text)
	if err != nil {
		return err.Error()
	}
	s := m.(sheet)
	if len(folded(s.dots)) != len(s.dots) {
		return "a dot is repeated"
	}
	for _, c := range s.creases {
		if slices.ContainsFunc(s.dots, func(p point) bool { return p[c.axis] == c.line }) {
			return "a dot is on a fold line"
		}
		if s.dots = folded(s.dots, c); s.overhangs() {
			return "a fold overhangs"
		}
	}
	return ""
}

func TestWhatTheRulesTierSpells(t *testing.T) {
	other := map[string]string{
		"fewer-letters": "LEG", "wider-picture": strings.Join(realMessages[1:], ""),
		"taller-picture": "", "no-letters": "", "empty-row": "", "margins": "",
	}
	for _, p := range FoldTiers() {
		if p.Tier != Rules {
			continue
		}
		want, found := other[p.Name]
		if !found {
			want = realMessages[0]
		}
		if got := Fold.answer(p.Model); got.Part2 != want || got.Picture == nil {
			t.Errorf("%s spells %q in %d rows, want %q", p.Name, got.Part2, len(got.Picture), want)
		}
	}
}
