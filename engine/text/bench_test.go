package text_test

import (
	"strings"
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
		"English":  "The export in cmd/export.go still fails when two jobs run at once. Can you find out why, and add a test that shows it?",
		"Chinese":  "两个任务同时运行时,导出还是会失败。请找出原因,并加一个能复现的测试。",
		"Japanese": "二つのジョブを同時に実行すると、エクスポートがまだ失敗します。原因を調べて、再現するテストを追加してください。",
		"Spanish":  "La exportación sigue fallando cuando corren dos tareas a la vez. ¿Puedes averiguar por qué y añadir una prueba?",
	} {
		b.Run(name, func(b *testing.B) {
			for parts := text.Whole(message); b.Loop(); {
				v.Read(parts)
			}
		})
	}
}

func BenchmarkReply(b *testing.B) {
	v := mustCompile(b, rules.Parse(rules.Default()).ReadWords())
	for name, paragraph := range map[string]string{
		"English": "I changed `exportAll` in cmd/export.go so that it takes the lock first. The \"quiet\" flag is unchanged, and the tests pass.\n",
		"Mixed":   "我修改了 `exportAll`，让它先获取锁（见 cmd/export.go）。The \"quiet\" flag is unchanged：测试已通过。\n- 下一步：检查 `retry()` 的超时\n",
	} {
		b.Run(name, func(b *testing.B) {
			reply := strings.Repeat(paragraph, 20)
			b.SetBytes(int64(len(reply)))
			for parts := text.Whole(reply); b.Loop(); {
				v.Count(parts)
			}
		})
	}
}
