//! Outlines of a region on a grid, by marching squares.

/// One corner of an outline, in grid steps.
#[derive(Debug, Clone, Copy)]
pub struct Corner {
    pub at: (f64, f64),
    /// The region is cut off by the grid here, so this is no part of its true edge.
    pub is_on_border: bool,
}

const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Closed loops around the nodes that are `inside`; holes run the other way round. Nodes are numbered row
/// by row. `crossing(a, b)` says how far from an inside node to its outside neighbour the edge lies.
pub fn outlines(size: (usize, usize), inside: &[bool], crossing: impl Fn(usize, usize) -> f64) -> Vec<Vec<Corner>> {
    let step = |node: usize, way: usize| {
        let column = (node % size.0).checked_add_signed(STEPS[way].0).filter(|&column| column < size.0)?;
        let row = (node / size.0).checked_add_signed(STEPS[way].1).filter(|&row| row < size.1)?;
        Some(row * size.0 + column)
    };
    let step_inside = |node: usize, way: usize| step(node, way).filter(|&next| inside[next]);
    let has_outside_neighbour = |node: usize| {
        [node.wrapping_sub(1), node + 1, node.wrapping_sub(size.0), node + size.0]
            .iter()
            .any(|&next| inside.get(next) != Some(&true))
    };
    let is_at_an_edge = |&node: &usize| inside[node] && has_outside_neighbour(node);
    let mut visited = vec![[false; 4]; inside.len()];
    let mut loops = Vec::new();
    for start in (0..inside.len()).filter(is_at_an_edge).flat_map(|node| (0..4).map(move |way| (node, way))) {
        let ((mut node, mut way), mut corners) = (start, Vec::new());
        // Walk with one hand on the edge: `way` always points from `node` to a node outside.
        while step_inside(node, way).is_none() && !std::mem::replace(&mut visited[node][way], true) {
            let share = step(node, way).map(|outside| crossing(node, outside));
            let along = |from: usize, by: isize| {
                from as f64 + by as f64 * share.filter(|share| share.is_finite()).unwrap_or(0.0).clamp(0.0, 1.0)
            };
            corners.push(Corner {
                at: (along(node % size.0, STEPS[way].0), along(node / size.0, STEPS[way].1)),
                is_on_border: share.is_none(),
            });
            let turned = (way + 1) % 4;
            (node, way) = match step_inside(node, turned).map(|beside| (beside, step_inside(beside, way))) {
                None => (node, turned),
                Some((beside, None)) => (beside, way),
                Some((_, Some(diagonal))) => (diagonal, (way + 3) % 4),
            };
        }
        loops.extend((!corners.is_empty()).then_some(corners));
    }
    loops
}

/// The parts of a loop that are true edges, as lines.
pub fn edges(corners: &[Corner]) -> Vec<Vec<(f64, f64)>> {
    let start = corners.iter().position(|corner| corner.is_on_border).unwrap_or(0);
    let round: Vec<&Corner> = corners.iter().cycle().skip(start).take(corners.len() + 1).collect();
    round
        .split(|corner| corner.is_on_border)
        .filter(|run| run.len() > 1)
        .map(|run| run.iter().map(|corner| corner.at).collect())
        .collect()
}

/// Drops the points that lie on a straight line between their neighbours.
pub fn simplified(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let mut kept: Vec<(f64, f64)> = Vec::new();
    for &next in points {
        if let [.., a, b] = kept[..] {
            let (before, after) = ((b.0 - a.0, b.1 - a.1), (next.0 - b.0, next.1 - b.1));
            if (before.0 * after.1 - before.1 * after.0).abs() <= 1e-6 * (before.0 * after.0 + before.1 * after.1) {
                kept.pop();
            }
        }
        kept.push(next);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level_set(f: impl Fn(f64, f64) -> f64) -> Vec<Vec<Corner>> {
        let values: Vec<f64> = (0..41 * 41).map(|node| f(f64::from(node % 41), f64::from(node / 41))).collect();
        outlines((41, 41), &values.iter().map(|&f| f > 0.0).collect::<Vec<_>>(), |a, b| {
            values[a] / (values[a] - values[b])
        })
    }

    #[test]
    fn a_ring_has_two_round_edges() {
        let radius = |x: f64, y: f64| (x - 20.0).hypot(y - 20.0);
        let loops = level_set(|x, y| 3.2 - (radius(x, y) - 10.0).abs());
        assert_eq!(loops.len(), 2);
        assert!(
            loops.concat().iter().all(|corner| ((radius(corner.at.0, corner.at.1) - 10.0).abs() - 3.2).abs() < 0.03)
        );
    }

    #[test]
    fn a_vertical_boundary_is_one_straight_line() {
        let lines = edges(&level_set(|x, _| x - 12.5)[0]);
        assert_eq!(lines.iter().map(|line| simplified(line)).collect::<Vec<_>>(), [[(12.5, 40.0), (12.5, 0.0)]]);
    }
}
