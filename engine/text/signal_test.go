package text_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"signalbox/engine/text"
	"signalbox/rules"
	"signalbox/rules/reading"
)

func withSignal(w rules.Words, name, table string) rules.Words {
	w.Signals = append(w.Signals, &rules.Signal{Name: written(name), File: rules.NewFile(name+".signal.txt", []byte(table))})
	return w
}

func mustCompile(t testing.TB, w rules.Words) *text.Vocabulary {
	t.Helper()
	v, problems := text.Compile(w)
	if problems != nil {
		t.Fatal(problems)
	}
	return v
}

func TestTerms(t *testing.T) {
	v := compile(t, "race")
	for message, want := range map[string]string{
		"":                   "",
		"<note>race</note>":  "",
		"Fixed it, it races": ". it|<bias>|@wanted|^ fix|^fix|^it|^rac|clauses>=2|fix|fix it|it|it .|it rac|length>=3|rac|rac .",
		"a.go 12?":           "<bias>|<n>|<n> ?|<name>|<name> <n>|?|^ <name>|^<n>|^<name>|^?|questions>=1",
		"死锁":                 "<bias>|^ 死|^死|^锁|死|死 锁|锁|锁 .",
		"/go-on":             "/|/ go|<bias>|^ /|^/|^go|^on|go|go on|on|on .",
		"$ race":             "<bias>|@pasted.wanted|pastedLines>=1",
	} {
		var got []string
		for _, term := range v.Terms(text.Whole(message)) {
			got = append(got, term.Name)
		}
		slices.Sort(got)
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %s, want %s", message, strings.Join(got, "|"), want)
		}
	}
}

func TestSignalAddsUpItsTerms(t *testing.T) {
	v := mustCompile(t, withSignal(words("race"), "hard", "# Hard.\r\n<bias>\t-1\r\n\r\nstil broken  2\r\n@wanted 4\r\n"))
	// The message has 5 words and pairs, and 2 first words.
	want := math.Round((-1+2/math.Sqrt(7+10))*1000) / 1000
	if got := v.ReadString("Still broken").Signals.Of(0); got != want || v.Signals[0].Description != "Hard." {
		t.Errorf("got %v and %q, want %v", got, v.Signals[0].Description, want)
	}
	weighing := v.Weigh(text.Whole("a race, still broken"), 2)[0]
	if len(weighing.Terms) != 2 || weighing.Terms[0].Term != "<bias>" || weighing.Terms[1].Term != "@wanted" {
		t.Errorf("got %+v, want the bias and then the list", weighing)
	}
	if got := v.Count(text.Whole("still broken")).Signals; got != nil {
		t.Errorf("Count gave the signals %v", got)
	}
}

// What fit learns from is what reading adds up, and what it writes loads again.
func TestSignalsAgreeWithTerms(t *testing.T) {
	v, random := compile(t, somePhrases...), rand.New(rand.NewPCG(3, 4))
	var messages []string
	weights := map[string]float64{}
	for range 500 {
		message := randomMessage(random, 1+random.IntN(2000)/(1+random.IntN(50)))
		messages = append(messages, message)
		for _, term := range v.Terms(text.Whole(message)) {
			weights[term.Name] = float64(1+random.IntN(2000)) / 1000
		}
	}
	signal := text.Signal{Name: "s", Description: "Two\n\nparagraphs."}
	for _, term := range slices.Sorted(maps.Keys(weights)) {
		signal.Weights = append(signal.Weights, text.Weight{Term: term, Weight: weights[term]})
	}
	loaded := mustCompile(t, withSignal(words(somePhrases...), "s", string(signal.Text())))
	if got := loaded.Signals[0]; got.Description != signal.Description || !reflect.DeepEqual(got.Weights, signal.Weights) {
		t.Fatal("the signal changed on its way through a file")
	}
	for _, message := range messages {
		want := 0.0
		for _, term := range v.Terms(text.Whole(message)) {
			want += term.Value * weights[term.Name]
		}
		if got := loaded.ReadString(message).Signals.Of(0); math.Abs(got-want) > 0.00051 {
			t.Fatalf("%q: got %v, want %v", message, got, want)
		}
	}
}

func TestFaultsInSignal(t *testing.T) {
	for line, want := range map[string]string{
		"broken":         "expected a term and then its weight",
		"broken 1,5":     "expected a term and then its weight",
		"broken NaN":     "a weight lies between",
		"Broken 1":       "no message has this term",
		"it is broken 1": "no message has this term",
		"死锁 1":           "no message has this term",
		"items>=3 1":     "no message has this term",
		"@wantd 1":       `there is no word list "wantd"`,
		"still 2":        "already, at line 1",
	} {
		_, problems := text.Compile(withSignal(words("race"), "hard", "still 1\n# A comment.\n"+line))
		if len(problems) != 1 || problems[0].Line != 3 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%q: got %v, want %q at line 3", line, problems, want)
		}
	}
}

func TestStale(t *testing.T) {
	signals := func(w rules.Words) rules.Words {
		return withSignal(withSignal(w, "listed", "@wanted 1"), "plain", "race 1")
	}
	more := func(w rules.Words, l *rules.List) rules.Words {
		w.Lists = append(w.Lists, l)
		return w
	}
	logged := mustCompile(t, signals(words("a", "b"))).Fingerprint()
	for name, c := range map[string]struct {
		words rules.Words
		want  string
	}{
		"the same":       {signals(words("a", "b")), ""},
		"a phrase":       {signals(words("a", "except b")), "listed wanted"},
		"a new list":     {more(signals(words("a", "b")), list("new", "", "c")), "new"},
		"a weight":       {withSignal(words("a", "b"), "plain", "race 2"), "plain"},
		"a new negation": {more(signals(words("a", "b")), list("new", reading.Negation, "c")), "all"},
		"a new script":   {more(signals(words("a", "b")), list("new", "", "да")), "all"},
	} {
		names, all := mustCompile(t, c.words).Stale(logged)
		got := strings.Join(slices.Sorted(maps.Keys(names)), " ")
		if all {
			got = "all"
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// The released build gave this fingerprint for these words.
func TestFingerprintOfFormat1(t *testing.T) {
	const logged = "986a9f1e70c03b70a48ee27a"
	if names, all := compile(t, "a", "except b").Stale(logged); all || len(names) > 0 {
		t.Errorf("its own words: got %v and %t, want nothing stale", names, all)
	}
	if _, all := compile(t, "a", "b").Stale(logged); !all {
		t.Error("other words: want all stale")
	}
}
