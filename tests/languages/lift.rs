// Right, for one case.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (floors, start, goal) = (numbers[0], numbers[1], numbers[2]);
    let mut presses = [-1; 201];
    presses[start as usize] = 0;
    let mut waiting = std::collections::VecDeque::from([start]);
    while let Some(from) = waiting.pop_front() {
        let jump = numbers[2 + from as usize];
        for to in [from - jump, from + jump] {
            if to >= 1 && to <= floors && presses[to as usize] < 0 {
                presses[to as usize] = presses[from as usize] + 1;
                waiting.push_back(to);
            }
        }
    }
    println!("{}", presses[goal as usize]);
}
