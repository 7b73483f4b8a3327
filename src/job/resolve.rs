//! The one function that knows precedence. Every command, and the library, gets its values from [`resolve`].

use std::path::Path;

use super::command::{BoardKind, Command};
use super::format_choice::{choose_format, implied_format};
use super::options::{Choices, OPTIONS, Row, Settings};
use super::source;
use super::times::pick_times;
use crate::animation::{ClipTiming, FrameSequence, Montage, Narration, View, longest_captions};
use crate::color::Rgba;
use crate::draw::Size;
use crate::engine::catalog::OFF_WHITE;
use crate::engine::{Chooser, State};
use crate::error::{Error, Result, error};
use crate::formats::{Export, Format, Preset};

use crate::time::Time;

/// In an output's path, it stands for the name of each of a set's animations.
pub const LABEL: &str = "{label}";

/// The options of one output, as they were given.
#[derive(Clone, Default)]
pub struct Given {
    /// Or a program's settings.
    pub flags: Settings,
    pub target: Settings,
    /// Part of the output's path is a line of a list, which the user did not type.
    pub path_is_from_a_file: bool,
}

/// A montage with its `[output]` table.
#[derive(Clone)]
pub struct MontageFile {
    pub montage: Montage,
    pub output: Settings,
}

impl From<Montage> for MontageFile {
    fn from(montage: Montage) -> Self {
        Self { montage, output: Settings::default() }
    }
}

/// Nothing in it is still to be decided.
pub struct Resolved {
    /// For a command other than `render`, the format that the montage asks `render` for. Its defaults hold
    /// here too, so that `still`, `sample` and `play` show what `render` would.
    pub format: Format,
    pub export: Export,
}

/// One source's animations, which have yet to be shared out among outputs and held to a format's limits.
pub struct Draft {
    pub format: Format,
    pub export: Export,
    pub preset: Option<&'static Preset>,
}

impl Draft {
    pub fn finish(self, command: Command, warn: &dyn Fn(Error)) -> Result<Resolved> {
        let Self { format, mut export, preset } = self;
        if export.sequences.len() > 1 && !(command == Command::Render && format.holds_a_set()) {
            let placeholder = if command == Command::Render { "{label} (or {state})" } else { "{state}" };
            return Err(error!("there are {} animations, and this output takes one", export.sequences.len())
                .help(format!("put {placeholder} in the output's path to make an output for each")));
        }
        if command == Command::Render {
            preset.map_or(Ok(()), |preset| {
                preset.meet(format, &mut export).map_err(|error| error.about(preset.id))
            })?;
            format.check(&export, warn)?;
        }
        Ok(Resolved { format, export })
    }
}

/// For one output of one source.
pub fn resolve(
    command: Command,
    out: &Path,
    given: &Given,
    file: Option<&MontageFile>,
    warn: &dyn Fn(Error),
) -> Result<Resolved> {
    draft(command, out, given, file.as_slice(), warn)?.finish(command, warn)
}

/// From the strongest: flags, a suite's target, the command's own defaults, a preset, the montage's `[output]`,
/// its skin, and the format's defaults. With no file, the source is the named states, else the default cycle.
pub fn draft(
    command: Command,
    out: &Path,
    given: &Given,
    files: &[&MontageFile],
    warn: &dyn Fn(Error),
) -> Result<Draft> {
    let none = Settings::default();
    let (file, own) = (files.first().copied(), &shared_output(files)?);
    [&given.flags, &given.target].into_iter().try_for_each(check_times)?;
    let run = over(given.flags.clone(), &given.target);
    let preset = run.preset.or(own.preset);
    let of_preset = preset.map_or(none.clone(), |preset| Settings {
        size: Some(preset.size),
        max_bytes: Some(preset.max_bytes),
        looped: Some(true),
        ..none.clone()
    });
    let mut chosen = [&defaults_of(command, &run, file), &of_preset, own].into_iter().fold(run.clone(), over);
    chosen.view = chosen.view.or(preset.map(|_| View::Fit));

    let format =
        if command == Command::Render { choose_format(out, &run, &chosen)? } else { implied_format(own) };
    let style =
        file.and_then(|file| file.montage.style.as_deref().cloned()).unwrap_or_else(|| format.style());
    let mut choices = Choices {
        style,
        options: format.options(),
        clips: ClipTiming::default(),
        narration: Narration::default(),
        paint: None,
        rings: Vec::new(),
    };
    chosen.apply(&mut choices);
    choices.settle_paints(&chosen)?;
    let Choices { style, options, .. } = &mut choices;
    style.matte.take_if(|_| !format.heeds("matte"));
    options.max_bytes.take_if(|_| !format.heeds("max-bytes"));
    if chosen.background.is_some() || chosen.matte.is_some() {
        style.ground_chooser =
            if run.background.is_some() || run.matte.is_some() { Chooser::Run } else { Chooser::Montage };
    }
    style.loops_everything = run.looped == Some(true) || preset.is_some();
    if chosen.keyframes == Some(true) {
        if run.looped == Some(true) {
            return Err(error!("`loop` changes the ending, so it cannot go with `keyframes`"));
        }
        style.looped = false;
    }

    let is_shared_out = command == Command::Render && out.to_string_lossy().contains(LABEL);
    style.looped |= is_shared_out && chosen.looped.is_none() && chosen.keyframes != Some(true);
    options.is_silent = preset.is_some();
    let mut montages = source::montages(files.iter().map(|file| &file.montage), &chosen, &choices, warn)?;
    let Choices { style, options, .. } = &mut choices;
    if command == Command::Render {
        options.each |= (is_shared_out || format.is_always_a_set()) && montages[0].member.is_none();
        let has_no_source = file.is_none() && chosen.states.is_none();
        montages = format.members(
            if has_no_source && format.is_always_a_set() { Vec::new() } else { montages },
            options.each,
        )?;
    }
    style.longest_captions = longest_captions(&montages);
    let hides_a_body = montages.iter().any(|montage| style.hides_a_later_body(montage));
    let usual_ground = format.0.defaults.background.filter(|_| chosen.background.is_none());
    if let Some(usual) = usual_ground.or(hides_a_body.then_some(OFF_WHITE)) {
        style.make_opaque(&montages, usual);
    }
    let is_a_set = montages.len() > 1;
    let sequence = |montage: Montage| {
        let mut style = montage.style_in_set(&choices.style);
        let schedule;
        (schedule, style.shown) = pick_times(command, &chosen, &montage, &choices)
            .map_err(|error| montage.name().filter(|_| is_a_set).into_iter().fold(error, Error::about))?;
        Ok(FrameSequence { montage, style, schedule })
    };
    if command == Command::Render {
        check_unheeded(format, &run, &chosen, warn)?;
    }
    let sequences = montages.into_iter().map(sequence).collect::<Result<_>>()?;
    Ok(Draft { format, export: Export { sequences, options: choices.options }, preset })
}

/// A set has one canvas and one clock, so the first file to give each option decides it.
fn shared_output(files: &[&MontageFile]) -> Result<Settings> {
    let picks_times = |output: &Settings| {
        output.at.is_some() || output.from.is_some() || output.to.is_some() || output.keyframes.is_some()
    };
    if files.len() > 1 && files.iter().any(|file| picks_times(&file.output)) {
        return Err(error!(
            "a set takes each file whole, so their `[output]` cannot have `at`, `from`, `to` or `keyframes`"
        ));
    }
    Ok(files.iter().fold(Settings::default(), |shared, file| shared.or(&file.output)))
}

/// The stronger layer's way of picking times replaces the weaker one's.
fn over(strong: Settings, weak: &Settings) -> Settings {
    let mut weak = weak.clone();
    if sets_a_rate(&strong) || strong.keyframes == Some(true) {
        weak.at = None;
    }
    if strong.at.is_some() || strong.fps.is_some() || strong.speed.is_some() {
        weak.keyframes = None;
    }
    if strong.keyframes == Some(true) {
        weak.looped = None;
    }
    strong.or(&weak)
}

fn sets_a_rate(settings: &Settings) -> bool {
    settings.fps.is_some() || settings.from.is_some() || settings.to.is_some() || settings.speed.is_some()
}

/// Within one layer, there is nothing to say which way of picking times is meant.
pub fn check_times(layer: &Settings) -> Result<()> {
    if layer.at.is_some() && sets_a_rate(layer) {
        return Err(error!("`at` gives exact times, so it cannot go with `fps`, `from`, `to` or `speed`"));
    }
    if layer.keyframes == Some(true) && (layer.at.is_some() || layer.fps.is_some() || layer.speed.is_some()) {
        return Err(error!("`keyframes` gives exact times, so it cannot go with `at`, `fps` or `speed`"));
    }
    Ok(())
}

/// A narration alone is `speaking`. One picture is the first state's poster, and with no source, `idle`'s.
fn defaults_of(command: Command, run: &Settings, file: Option<&MontageFile>) -> Settings {
    let is_narrated = file.is_none() && (run.sound.is_some() || run.subtitles.is_some());
    let mut defaults = Settings { states: is_narrated.then(|| vec![State::Speaking]), ..Settings::default() };
    if command.draws_one_frame() {
        let is_idle = file.is_none() && (run.at.is_none() || command == Command::Favicon);
        defaults.states = defaults.states.or(is_idle.then(|| vec![State::Idle]));
        let poster = match (file, run.states.as_deref()) {
            (Some(file), _) => file.montage.first_state().poster().min(file.montage.duration()),
            (None, states) => states
                .and_then(<[_]>::first)
                .unwrap_or(&State::Idle)
                .poster()
                .min(run.duration.or(run.narration().duration()).unwrap_or(Time::LIMIT)),
        };
        defaults.at = file
            .and_then(|file| file.output.at.clone())
            .filter(|times| times.len() == 1)
            .or(Some(vec![poster]));
    }
    (defaults.size, defaults.view, defaults.background) = match (command, run.kind) {
        (Command::Favicon, _) => (Some(Size::square::<512>()), Some(View::Icon), Some(Rgba::TRANSPARENT)),
        (Command::Board, None | Some(BoardKind::States)) => (Some(Size::square::<256>()), None, None),
        (Command::Board, _) => (Some(Size::square::<256>()), Some(View::Avatar), None),
        _ => (None, None, None),
    };
    defaults
}

/// A montage's `[output]` may hold options for several formats, but a size that is not kept to must not pass unseen.
fn check_unheeded(format: Format, run: &Settings, chosen: &Settings, warn: &dyn Fn(Error)) -> Result<()> {
    let heeders = |name| Format::ALL.iter().filter(move |other| other.heeds(name)).map(|other| other.id());
    if let Some(preset) = chosen.preset.filter(|preset| !preset.formats.contains(&format)) {
        let formats: Vec<_> = preset.formats.iter().map(|format| format.id()).collect();
        return Err(error!("{}: the format must be {}", preset.id, formats.join(" or ")));
    }
    if run.max_bytes.is_some() && !format.heeds("max-bytes") {
        return Err(error!("{format} cannot aim for a size")
            .help(format!("{} can", Vec::from_iter(heeders("max-bytes")).join(", "))));
    }
    let noticed = Settings { max_bytes: chosen.max_bytes, ..run.clone() };
    for name in OPTIONS.iter().filter(|option| (option.is_given)(&noticed)).map(Row::name) {
        if !format.heeds(name) && heeders(name).next().is_some() {
            warn(error!("`{name}` does nothing for {format}"));
        }
    }
    Ok(())
}
