// Right, for one case.
package main

import "fmt"

func main() {
	var floors, start, goal int
	fmt.Scan(&floors, &start, &goal)
	jumps, presses := make([]int, floors+1), make([]int, floors+1)
	for i := 1; i <= floors; i++ {
		fmt.Scan(&jumps[i])
		presses[i] = -1
	}
	presses[start] = 0
	for waiting := []int{start}; len(waiting) > 0; waiting = waiting[1:] {
		from := waiting[0]
		for _, to := range []int{from - jumps[from], from + jumps[from]} {
			if to >= 1 && to <= floors && presses[to] < 0 {
				presses[to] = presses[from] + 1
				waiting = append(waiting, to)
			}
		}
	}
	fmt.Println(presses[goal])
}
