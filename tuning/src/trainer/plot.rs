//! A chart of the losses, as SVG.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

use super::Report;
use crate::files;

/// Draws one point for each report; `x_label` says what they are.
pub fn plot_losses(path: &Path, reports: &[Report], x_label: &str) -> Result<()> {
    let curve = |loss: fn(&Report) -> f64| -> Vec<(usize, f64)> {
        // A loss of zero was measured on no samples.
        (1..).zip(reports.iter().map(loss)).filter(|&(_, loss)| loss > 0.0).collect()
    };
    let curves = [
        ("training", BLUE, curve(|report| report.training)),
        ("held out", RED, curve(|report| report.held_out)),
        ("held out, played positions", BLACK, curve(|report| report.held_out_played)),
    ];
    let losses = curves.iter().flat_map(|(_, _, points)| points).map(|&(_, loss)| loss);
    let highest = losses.fold(1e-6, f64::max);

    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (800, 480)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(64)
            .build_cartesian_2d(1..reports.len().max(2), 0.0..1.05 * highest)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .x_desc(x_label)
            .y_desc("loss")
            .draw()?;
        for (name, colour, points) in curves {
            chart
                .draw_series(LineSeries::new(points, colour.filled()).point_size(2))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour));
        }
        chart.configure_series_labels().background_style(WHITE).border_style(BLACK).draw()?;
        area.present()?;
    }
    files::write(path, svg.as_bytes())
}
