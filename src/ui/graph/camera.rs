//! Which part of the picture the pane shows, and how large.

use super::arrange::Rect;

/// Below this the words cannot be read, so a larger picture is cropped instead.
const SMALLEST_LEGIBLE: f64 = 0.4;
const LARGEST_FIT: f64 = 1.35;

/// Maps a point of the picture to `point * scale + (x, y)` in the pane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

impl Camera {
    pub fn showing_all(picture: Rect, pane: Rect) -> Self {
        Self::centered(picture, picture, pane, picture.scale_to_fit(pane).min(LARGEST_FIT))
    }

    /// Shows everything if that is legible, and else the surroundings of `focus`.
    pub fn following(picture: Rect, focus: Rect, pane: Rect) -> Self {
        if picture.scale_to_fit(pane) >= SMALLEST_LEGIBLE {
            return Self::showing_all(picture, pane);
        }
        Self::centered(picture, focus, pane, focus.scale_to_fit(pane).clamp(0.6, 0.8))
    }

    /// Stops at the picture's edges, so as to waste none of the pane.
    fn centered(picture: Rect, focus: Rect, pane: Rect, scale: f64) -> Self {
        let offset = |start: f64, length: f64, focus: f64, room: f64| {
            let slack = room - length * scale;
            let wanted = room / 2.0 - (focus - start) * scale;
            (if slack >= 0.0 { slack / 2.0 } else { wanted.clamp(slack, 0.0) }) - start * scale
        };
        let middle = focus.middle().min(focus.y + pane.height / scale / 2.0);
        let x = pane.x + offset(picture.x, picture.width, focus.center(), pane.width);
        Self { x, y: pane.y + offset(picture.y, picture.height, middle, pane.height), scale }
    }

    pub fn panned(self, right: f64, down: f64) -> Self {
        Self { x: self.x + right, y: self.y + down, ..self }
    }

    /// What is under the point `(x, y)` of the pane stays there.
    pub fn zoomed(self, factor: f64, (x, y): (f64, f64)) -> Self {
        let scale = (self.scale * factor).clamp(self.scale.min(0.05), 5.0);
        let factor = scale / self.scale;
        Self { x: x - (x - self.x) * factor, y: y - (y - self.y) * factor, scale }
    }

    pub fn project(&self, rect: Rect) -> Rect {
        let size = Rect::sized(rect.width * self.scale, rect.height * self.scale);
        size.moved(rect.x * self.scale + self.x, rect.y * self.scale + self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PANE: Rect = Rect { x: 0.0, y: 0.0, width: 800.0, height: 400.0 };

    #[test]
    fn a_picture_that_is_legible_whole_is_centered() {
        let picture = Rect::sized(1600.0, 400.0);
        let shown = Camera::following(picture, Rect::default(), PANE).project(picture);
        assert_eq!(shown, Rect::sized(800.0, 200.0).moved(0.0, 100.0));
    }

    #[test]
    fn a_huge_picture_is_cropped_around_the_focus() {
        let focus = Rect::sized(100.0, 100.0).moved(5000.0, 0.0);
        let shown = Camera::following(Rect::sized(9000.0, 100.0), focus, PANE).project(focus);
        assert_eq!((shown.center(), shown.width), (400.0, 80.0));
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let camera = Camera { x: 10.0, y: 20.0, scale: 1.0 }.zoomed(2.0, (110.0, 120.0));
        let shown = camera.project(Rect::default().moved(100.0, 100.0));
        assert_eq!((shown.x, shown.y, camera.scale), (110.0, 120.0, 2.0));
    }
}
