package estimate

import (
	"fmt"
	"math"
)

// A chart draws shares against primaryFrom.
type chart struct {
	title      string
	thresholds []Routed
	own        float64 // the pack's primaryFrom
	curves     []curve
}

type curve struct {
	name  string
	share func(Routed) float64
}

func (r *Report) charts() []chart {
	if r.Thresholds == nil {
		return nil
	}
	of := func(title string, curves ...curve) chart { return chart{title, r.Thresholds, *r.PrimaryFrom, curves} }
	byPrice := func(share func(Price) float64) (curves []curve) {
		for i, p := range r.Prices {
			curves = append(curves, curve{fmt.Sprint("price ", p.RegularPrice), func(t Routed) float64 { return share(t.Prices[i]) }})
		}
		return curves
	}
	return []chart{
		of("Saving with the cache", byPrice(func(p Price) float64 { return p.Saving })...),
		of("Saving if switching were free", byPrice(func(p Price) float64 { return p.SavingIfFree })...),
		of("Conversations that cost more", byPrice(func(p Price) float64 { return float64(p.Dearer) / float64(r.Conversations) })...),
		of("Share on the regular model",
			curve{"turns", func(t Routed) float64 { return t.RegularShare }},
			curve{"spend before routing", func(t Routed) float64 { return t.RegularSpendShare }}),
	}
}

// axis returns the step between the ticks of the chart's shares, and its lowest and highest tick in such steps.
func (c chart) axis() (step, lowest, highest float64) {
	const mostSteps = 8
	var low, high float64
	for _, curve := range c.curves {
		for _, t := range c.thresholds {
			low, high = min(low, curve.share(t)), max(high, curve.share(t))
		}
	}
	for step = 0.05; (high-low)/step > mostSteps; {
		step *= 2
	}
	return step, math.Floor(low / step), max(math.Ceil(high/step), 1)
}

func (p *page) chart(c chart) {
	const (
		left, right, top, bottom = 50.0, 440.0, 14.0, 214.0 // of the plot
		colours                  = 6                        // in page.css
	)
	step, lowest, highest := c.axis()
	first, last := *c.thresholds[0].PrimaryFrom, *c.thresholds[len(c.thresholds)-1].PrimaryFrom
	x := func(value float64) float64 { return math.Round(left + (value-first)/(last-first)*(right-left)) }
	y := func(share float64) float64 {
		return math.Round(bottom - (share/step-lowest)/(highest-lowest)*(bottom-top))
	}
	line := func(class string, x1, y1, x2, y2 float64) {
		p.add(`<line class="%v" x1="%v" y1="%v" x2="%v" y2="%v"/>`, class, x1, y1, x2, y2)
	}
	label := func(x, y float64, anchor string, text any) {
		p.add(`<text x="%v" y="%v" text-anchor="%v">%v</text>`, x, y, anchor, text)
	}

	p.add(`<figure><figcaption>%v</figcaption>`, c.title)
	for i, curve := range c.curves {
		p.add(`<span class="key c%v">%v</span>`, i%colours, curve.name)
	}
	p.add(`<svg viewBox="0 0 460 256" role="img" aria-label="%v, by primaryFrom">`, c.title)
	for tick := lowest; tick <= highest; tick++ {
		line("grid", left, y(tick*step), right, y(tick*step))
		label(left-8, y(tick*step)+4, "end", percent(tick*step))
	}
	for _, value := range otherThresholds {
		label(x(value), bottom+18, "middle", value)
	}
	label((left+right)/2, bottom+36, "middle", "primaryFrom; the dashed line is the pack's own")
	line("zero", left, y(0), right, y(0))
	line("now", x(c.own), top, x(c.own), bottom)
	for i, curve := range c.curves {
		p.add(`<g class="c%v">`, i%colours)
		points := ""
		for _, t := range c.thresholds {
			at, share := *t.PrimaryFrom, curve.share(t)
			points += fmt.Sprint(x(at), ",", y(share), " ")
			p.add(`<circle cx="%v" cy="%v" r="3.5"><title>%v at %v</title></circle>`, x(at), y(share), percent(share), at)
		}
		p.add(`<polyline points="%v"/></g>`, points)
	}
	p.add(`</svg></figure>`)
}
