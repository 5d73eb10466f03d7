// Times the solvers of github.com/maneatingape/advent-of-code-rust for "foldhex race --self-timed".
// It is built in that project's src folder, whose files the modules below name.
// Its argument is the puzzle: fold or hex.
#![allow(warnings)] // Much of what the modules hold is not used here.

use std::{env, fs, hint::black_box, io, time::Instant};

mod util {
    pub mod grid;
    pub mod hash;
    pub mod integer;
    pub mod iter;
    pub mod parse;
    pub mod point;
}
mod year2017 {
    pub mod day11;
}
mod year2021 {
    pub mod day13;
}

use {year2017::day11, year2021::day13};

fn main() -> io::Result<()> {
    let is_fold = env::args().nth(1).expect("give fold or hex") == "fold";
    for path in io::stdin().lines() {
        let text = fs::read_to_string(path?)?;
        let start = Instant::now();
        if is_fold {
            let input = day13::parse(black_box(&text));
            let (part1, rows) = black_box((day13::part1(&input), day13::part2(&input)));
            println!("{} {part1} {}", start.elapsed().as_nanos(), rows.trim().replace('\n', "/"));
        } else {
            let input = day11::parse(black_box(&text));
            let (part1, part2) = black_box((day11::part1(&input), day11::part2(&input)));
            println!("{} {part1} {part2}", start.elapsed().as_nanos());
        }
    }
    Ok(())
}
