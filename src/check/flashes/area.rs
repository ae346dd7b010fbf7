//! Which pixels of a frame are watched, and whether those that flash are too many.
//!
//! One pixel stands for each small cell. Nothing is averaged, so a fine pattern flashes as its pixels do.

pub(super) const FRAME: [u32; 2] = [1920, 1080];
/// What fills the middle of the field of view.
const WINDOW: [usize; 2] = [341, 256];
const CELL_SIDE: usize = 4;
const COLUMNS: usize = FRAME[0] as usize / CELL_SIDE;
const ROWS: usize = FRAME[1] as usize / CELL_SIDE;
/// A fifth of a window. The standard says a quarter.
const MOST_CELLS: usize = WINDOW[0] * WINDOW[1] / 5 / (CELL_SIDE * CELL_SIDE);

/// The index in a frame of each cell's pixel, row by row. They are scattered, so that no stripes can miss them all.
pub(super) fn watched_pixels() -> Vec<usize> {
    let pixel_of = |cell: usize| {
        // The top bits of a square are regular in no way that a picture is likely to be.
        let spread = (cell as u32).wrapping_mul(0x9e37_79b9);
        let scatter = (spread.wrapping_mul(spread ^ (spread >> 15)) >> 24) as usize;

        let x = cell % COLUMNS * CELL_SIDE + scatter % CELL_SIDE;
        let y = cell / COLUMNS * CELL_SIDE + scatter / CELL_SIDE % CELL_SIDE;
        y * FRAME[0] as usize + x
    };
    (0..COLUMNS * ROWS).map(pixel_of).collect()
}

/// Whether more than a fifth of some window flashes. There is an item for each cell.
pub(super) fn is_too_large(is_flashing: &[bool]) -> bool {
    if is_flashing.iter().filter(|is_flashing| **is_flashing).count() <= MOST_CELLS {
        return false;
    }

    // For each column, how many of its cells flash in the rows of the window, which slides down.
    let [window_columns, window_rows] = WINDOW.map(|side| side / CELL_SIDE);
    let mut in_columns = [0; COLUMNS];
    for row in 0..ROWS {
        for (column, count) in in_columns.iter_mut().enumerate() {
            *count += usize::from(is_flashing[row * COLUMNS + column]);
            *count -= usize::from(row >= window_rows && is_flashing[(row - window_rows) * COLUMNS + column]);
        }
        if greatest_sum(&in_columns, window_columns) > MOST_CELLS {
            return true;
        }
    }
    false
}

/// The most that so many neighbours add up to.
fn greatest_sum(counts: &[usize], neighbours: usize) -> usize {
    let mut sum = 0;
    let mut greatest = 0;
    for (index, count) in counts.iter().enumerate() {
        sum += count;
        sum -= index.checked_sub(neighbours).map_or(0, |left_behind| counts[left_behind]);
        greatest = greatest.max(sum);
    }
    greatest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_too_much(flashes: impl Fn(usize, usize) -> bool) -> bool {
        let width = FRAME[0] as usize;
        let cells: Vec<_> = watched_pixels().into_iter().map(|pixel| flashes(pixel % width, pixel / width)).collect();
        is_too_large(&cells)
    }

    #[test]
    fn a_square_is_too_large_from_a_fifth_of_a_window_wherever_it_is() {
        for [left, top] in [[0, 0], [277, 190], [1001, 503], [1786, 946]] {
            let square = |side| move |x, y| (left..left + side).contains(&x) && (top..top + side).contains(&y);
            assert!(is_too_much(square(134)), "{left}");
            assert!(!is_too_much(square(130)), "{left}");
        }
    }

    #[test]
    fn small_parts_add_up_only_within_one_window() {
        let two_squares = |gap: usize| move |x, y| y < 100 && (x < 100 || (100 + gap..200 + gap).contains(&x));
        assert!(is_too_much(two_squares(100)));
        assert!(!is_too_much(two_squares(300)));
    }

    #[test]
    fn fine_stripes_count_by_their_share() {
        for phase in 0..4 {
            assert!(is_too_much(|x, _| x % 4 == phase) && is_too_much(|_, y| y % 4 == phase));
            assert!(!is_too_much(|x, _| x % 8 == phase) && !is_too_much(|_, y| y % 6 == phase));
        }
    }
}
