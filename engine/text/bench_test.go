package text_test

import (
	"testing"

	"signalbox/engine/text"
	"signalbox/rules"
)

func BenchmarkCompile(b *testing.B) {
	words := rules.Parse(rules.Default()).ReadWords()
	for b.Loop() {
		mustCompile(b, words)
	}
}

func BenchmarkRead(b *testing.B) {
	v := mustCompile(b, rules.Parse(rules.Default()).ReadWords())
	for name, message := range map[string]string{
		"English": "The export in cmd/export.go still fails when two jobs run at once. Can you find out why, and add a test that shows it?",
		"Chinese": "两个任务同时运行时,导出还是会失败。请找出原因,并加一个能复现的测试。",
	} {
		b.Run(name, func(b *testing.B) {
			for parts := text.Whole(message); b.Loop(); {
				v.Read(parts)
			}
		})
	}
}
