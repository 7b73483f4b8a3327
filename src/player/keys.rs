//! What each key and mouse gesture does.

use crossterm::event::KeyCode::{self, Char};
use crossterm::event::{Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

use super::screen::Screen;
use crate::math::{Point, point};
use crate::playback::Direction::{self, Back, Forward};

pub const HELP: &str = "space play/pause  s stop  ←→ seek  ,. frame  [] key  l loop  ? more  q quit";
pub const FULL_HELP: &str = "\
time     - + speed   i o in and out points   x whole range   click the bar
perform  H J K L or drag: gaze   f free gaze   n p next and previous state
camera   W A S D pan   z Z or wheel: zoom in and out   c reset";

#[derive(Clone, Copy)]
pub enum Action {
    PlayOrPause,
    Stop,
    Seek(Direction),
    /// To a share of the whole length.
    SeekTo(f64),
    StepFrame(Direction),
    StepKeyframe(Direction),
    Speed(Direction),
    Loop,
    SetIn,
    SetOut,
    ClearRange,
    Help,
    Edit(Edit),
    Camera(CameraMove),
}

/// A manual edit of the pose. Directions are on screen.
#[derive(Clone, Copy)]
pub enum Edit {
    NudgeGaze(Point),
    /// From the centre, where 1 is the picture's nearer edge.
    LookAt(Point),
    FreeGaze,
    PickState(Direction),
}

#[derive(Clone, Copy)]
pub enum CameraMove {
    Pan(Point),
    Zoom(Direction),
    Reset,
}

pub fn is_quit(event: &Event) -> bool {
    match event {
        Event::Key(KeyEvent { code: Char('c' | 'd'), modifiers: KeyModifiers::CONTROL, .. }) => true,
        Event::Key(key) => matches!(key.code, Char('q' | 'Q') | KeyCode::Esc),
        _ => false,
    }
}

pub fn action(event: &Event, screen: &Screen) -> Option<Action> {
    match event {
        Event::Key(key)
            if key.kind != KeyEventKind::Release && !key.modifiers.contains(KeyModifiers::CONTROL) =>
        {
            of_key(key.code)
        }
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left) => {
                let look = || Action::Edit(Edit::LookAt(screen.position(mouse.column, mouse.row)));
                Some(screen.on_bar(mouse.column, mouse.row).map_or_else(look, Action::SeekTo))
            }
            MouseEventKind::ScrollUp => Some(Action::Camera(CameraMove::Zoom(Forward))),
            MouseEventKind::ScrollDown => Some(Action::Camera(CameraMove::Zoom(Back))),
            _ => None,
        },
        _ => None,
    }
}

fn of_key(code: KeyCode) -> Option<Action> {
    let gaze = |x, y| Action::Edit(Edit::NudgeGaze(point(x, y)));
    let pan = |x, y| Action::Camera(CameraMove::Pan(point(x, y)));
    Some(match code {
        Char(' ') => Action::PlayOrPause,
        Char('s') | KeyCode::Home => Action::Stop,
        KeyCode::End => Action::SeekTo(1.0),
        KeyCode::Left => Action::Seek(Back),
        KeyCode::Right => Action::Seek(Forward),
        Char(',') => Action::StepFrame(Back),
        Char('.') => Action::StepFrame(Forward),
        Char('[') => Action::StepKeyframe(Back),
        Char(']') => Action::StepKeyframe(Forward),
        Char('-') => Action::Speed(Back),
        Char('+' | '=') => Action::Speed(Forward),
        Char('l') => Action::Loop,
        Char('i') => Action::SetIn,
        Char('o') => Action::SetOut,
        Char('x') => Action::ClearRange,
        Char('?') => Action::Help,
        Char('H') => gaze(-1.0, 0.0),
        Char('J') => gaze(0.0, 1.0),
        Char('K') => gaze(0.0, -1.0),
        Char('L') => gaze(1.0, 0.0),
        Char('f') => Action::Edit(Edit::FreeGaze),
        Char('n') => Action::Edit(Edit::PickState(Forward)),
        Char('p') => Action::Edit(Edit::PickState(Back)),
        Char('A') => pan(-1.0, 0.0),
        Char('S') => pan(0.0, 1.0),
        Char('W') => pan(0.0, -1.0),
        Char('D') => pan(1.0, 0.0),
        Char('z') => Action::Camera(CameraMove::Zoom(Forward)),
        Char('Z') => Action::Camera(CameraMove::Zoom(Back)),
        Char('c') => Action::Camera(CameraMove::Reset),
        _ => return None,
    })
}
