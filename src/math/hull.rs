//! The convex hull of points in a plane.

type Point = (f64, f64);

/// Its corners, anticlockwise. Each half is a walk across the sorted points that drops any right turn.
pub fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    points.dedup();
    let half = |walk: &mut dyn Iterator<Item = &Point>| {
        let mut corners: Vec<Point> = Vec::new();
        for &next in walk {
            while matches!(corners[..], [.., a, b] if (b.0 - a.0) * (next.1 - a.1) <= (b.1 - a.1) * (next.0 - a.0)) {
                corners.pop();
            }
            corners.push(next);
        }
        corners.pop();
        corners
    };
    if points.len() < 2 { points } else { [half(&mut points.iter()), half(&mut points.iter().rev())].concat() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_corners() {
        let square = vec![(1.0, 1.0), (0.0, 2.0), (2.0, 0.0), (0.0, 0.0), (1.0, 0.0), (2.0, 2.0), (0.0, 0.0)];
        assert_eq!(convex_hull(square), [(0.0, 0.0), (2.0, 0.0), (2.0, 2.0), (0.0, 2.0)]);
        assert_eq!(convex_hull(vec![(2.0, 2.0), (1.0, 1.0), (0.0, 0.0)]), [(0.0, 0.0), (2.0, 2.0)]);
    }
}
