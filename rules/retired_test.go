package rules_test

import "testing"

func TestRetiredNamesMayHaveAFileOfTheirOwn(t *testing.T) {
	files := tree{
		"org/pack.yaml":         manifestOf("org", "none", "retired: [first]"),
		"org/retired.names.txt": "# rule:noted\r\nrule:second third, param:fourth # since r2\r\n",
		"t/pack.yaml":           manifestOf("t", "../org", "disable: [first, second, third]"),
	}
	p := sound(t, files.open(t, "t"))
	equal(t, len(p.Notes(day(someDay))), 3)
	equal(t, len(sound(t, rebundled(p)).Notes(day(someDay))), 3)
	for _, id := range []string{"noted", "fourth", "since"} {
		other := files.with(tree{"t/pack.yaml": manifestOf("t", "../org", "disable: ["+id+"]")})
		wantError(t, other.open(t, "t").Problems, "there is none to disable")
	}
}
