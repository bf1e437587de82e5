package engine

import "slices"

// FillContext returns context, with those of the defaults whose names it lacks.
func FillContext(context, defaults Context) Context {
	filled := slices.Clip(context)
	for _, value := range defaults {
		if !slices.ContainsFunc(context, func(given ContextValue) bool { return given.Name == value.Name }) {
			filled = append(filled, value)
		}
	}
	return filled
}
