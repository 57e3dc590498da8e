package kernel

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/yahtzee/yahtzee/engine"
	"github.com/yahtzee/yahtzee/solver/internal/lattice"
)

// randomTurn returns a menu, and worths for MaxWidth lanes.
func randomTurn(random *rand.Rand, l *lattice.Lattice, steps int) (*Menu, []float64) {
	m, worth := &Menu{Picks: make([]Slot, l.NumRolls)}, make([]float64, 300)
	for i := range worth {
		worth[i] = 300 * random.Float64() * float64(random.IntN(2))
	}
	for step := range steps {
		earlier := Nothing
		if step >= UpperSteps(l.Cup) {
			earlier = SlotOf(random.IntN(step+1) - 1)
		}
		m.Steps = append(m.Steps, Step{float64(random.IntN(50)), random.Int32N(int32(len(worth) - MaxWidth)), earlier})
	}
	for roll := range m.Picks {
		m.Picks[roll] = SlotOf(random.IntN(steps+1) - 1)
		if steps%2 == 1 && random.IntN(4) == 0 {
			m.Taken = append(m.Taken, uint16(roll))
		}
	}
	return m, worth
}

// turn has three rolls, and scores the first again.
func turn(v *Vectors, m *Menu, worth, out []float64) {
	v.Score(m, worth)
	for roll := 2; roll >= 1; roll-- {
		v.Average()
		if roll == 1 {
			v.Rescore(m, worth)
		}
		v.Choose()
		v.Take(m)
	}
	v.Mean(out)
}

func TestEveryKernelGivesTheTwinsBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, k := range slices.Concat(available(5), available(6)) {
		t.Log("checking", k.Name)
		table, plain := k.NewVectors(), Kernel{k.Lattice, newTwin(k.Lattice)}.NewVectors()
		for range 20 {
			m, worth := randomTurn(random, k.Lattice, UpperSteps(k.Cup)+random.IntN(5000))
			got, want := make([]float64, k.Width), []float64{0}
			turn(table, m, worth, got)
			for lane := range k.Width {
				if turn(plain, m, worth[lane:], want); got[lane] != want[0] {
					t.Fatalf("%s, lane %d: the turn is worth %v, want %v", k.Name, lane, got[lane], want[0])
				}
				for set, value := range plain.Values() {
					if table.Values()[set*k.Width+lane] != value {
						t.Fatalf("%s, lane %d: %s differs", k.Name, lane, k.Dice[set])
					}
				}
			}
		}
	}
}

func TestEveryKernelAddsScaled(t *testing.T) {
	_, values := randomTurn(rand.New(rand.NewPCG(3, 4)), lattice.Of(5), 0)
	for _, k := range slices.Concat(available(5), available(6)) {
		for n := MaxWidth; n <= 40; n += MaxWidth {
			sums := slices.Clone(values[100:150])
			k.AddScaled(sums[1:], 1.0/3, values[n:][:n])
			for i, got := range sums {
				want := values[100+i]
				if 1 <= i && i <= n {
					want += float64(values[n+i-1] * (1.0 / 3))
				}
				if got != want {
					t.Fatalf("%s: sum %d of %d is %v, want %v", k.Name, i, n, got, want)
				}
			}
		}
	}
}

func TestEveryKernelRanks(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, k := range slices.Concat(available(5), available(6)) {
		worths, ranks, first := k.NewVectors(), k.NewVectors(), k.NumRolls*k.Width
		var tags []uint64
		for i := range worths.Values()[first:] {
			worths.Values()[first+i] = 9000 * random.Float64()
			tags = append(tags, random.Uint64N(1<<TagBits))
		}
		ranks.RankHolds(worths, tags)
		for i, tag := range tags {
			if got, want := ranks.Values()[first+i], Rank(worths.Values()[first+i], tag); got != want {
				t.Fatalf("%s: rank %d is %v, want %v", k.Name, i, got, want)
			}
		}
	}
}

func TestEveryKernelRollsOnLikeTheTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, k := range slices.Concat(available(5), available(6)) {
		want := slices.Collect(slices.Chunk(make([]float64, k.NumSets*k.Width), k.NumSets))
		got := make([]float64, k.NumSets*k.Width)
		for i := range got {
			got[i] = max(0, random.Float64()-0.5)
			want[i%k.Width][i/k.Width] = got[i]
		}
		k.RollOnAll(got)
		for lane := range want {
			k.RollOn(want[lane])
			for set, chance := range want[lane] {
				if got[set*k.Width+lane] != chance {
					t.Fatalf("%s: lane %d of %v is %v, want %v", k.Name, lane, k.Dice[set], got[set*k.Width+lane], chance)
				}
			}
		}
	}
}

func TestSwitchedOffKernelsAreNotUsed(t *testing.T) {
	for _, k := range slices.Concat(available(5), available(6)) {
		off := os.Getenv("GODEBUG")
		if k.Name == "avx512" && strings.Contains(off, "cpu.avx512f=off") || strings.HasPrefix(k.Name, "avx") && strings.Contains(off, "cpu.avx2=off") {
			t.Errorf("%s is offered with GODEBUG=%s", k.Name, off)
		}
	}
	if want := os.Getenv("WANT_KERNEL"); want != "" && (For(5).Name != want || For(6).Name != want) {
		t.Errorf("the kernel is %s, want %s", For(5).Name, want)
	}
}

func BenchmarkTurn(b *testing.B) {
	for _, k := range slices.Concat(available(5), available(6)) {
		m, worth := randomTurn(rand.New(rand.NewPCG(1, 2)), k.Lattice, 100)
		b.Run(k.Name+"/"+k.Cup.String(), func(b *testing.B) {
			table, out := k.NewVectors(), make([]float64, k.Width)
			for b.Loop() {
				turn(table, m, worth, out)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*k.Width), "ns/lane")
		})
	}
}

// A die that is kept on 5 or 6 after the first roll, and on 4 to 6 after the second, is worth 14/3.
func TestChanceAloneWithAnyNumberOfDice(t *testing.T) {
	for cup := engine.Cup(1); cup <= engine.MaxDice; cup++ {
		m := &Menu{Picks: make([]Slot, cup.NumRolls())}
		m.Steps = slices.Repeat([]Step{{Earlier: Nothing}}, UpperSteps(cup))
		for roll := range cup.Rolls() {
			m.Picks[cup.Index(roll)] = SlotOf(len(m.Steps))
			m.Steps = append(m.Steps, Step{Add: float64(roll.Sum()), Earlier: Nothing})
		}
		for _, k := range available(cup) {
			got, want := []float64{0}, float64(cup)*14/3
			if turn(k.NewVectors(), m, make([]float64, MaxWidth), got); math.Abs(got[0]-want) > 1e-13 {
				t.Errorf("%s, %s dice: got %v, want %v", k.Name, cup, got[0], want)
			}
		}
	}
}
