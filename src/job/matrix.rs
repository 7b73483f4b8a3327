//! Options as they were given, lists included, and their expansion into outputs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::{Command, Use};
use super::labels::{label, text_label};
use super::options::{Row, Settings};
use super::resolve::Given;
use crate::engine::Name;
use crate::error::{Problems, Result, error};
use crate::limits;
use crate::paths::from_home;
use crate::read::toml::{Fields, Input};
use crate::read::{Mapping, Reader, Takes, names};

/// Each option that was given, by name.
#[derive(Clone, Default)]
pub struct OptionMatrix(BTreeMap<&'static str, Values>);

#[derive(Clone)]
struct Values {
    option: &'static Row,
    /// Never empty.
    choices: Arc<[Choice]>,
    is_a_flag: bool,
}

impl Values {
    fn give(&self, settings: &Settings, to: &mut Given) {
        let layer = if self.is_a_flag { &mut to.flags } else { &mut to.target };
        *layer = std::mem::take(layer).or(settings);
    }
}

/// One value of one option.
#[derive(Clone)]
struct Choice {
    /// What `{option}` becomes in a path.
    label: String,
    settings: Settings,
}

impl OptionMatrix {
    /// Adds the values of a flag, which may be repeated. `outs` is text that holds the outputs' paths.
    pub fn add_flag<'a>(
        &mut self,
        reader: &Reader,
        option: &'static Row,
        texts: impl Iterator<Item = &'a str>,
        outs: &str,
    ) -> Result<()> {
        let texts =
            texts.flat_map(
                |text| if may_be_a_list(option, text, outs) { split(option, text) } else { vec![text] },
            );
        self.add(option, &Vec::from_iter(texts.map(|text| Input::flag(reader, option.name(), text))), true)
    }

    /// Reads those of `options` that a table has.
    pub(super) fn read(fields: &mut Fields, options: impl Iterator<Item = &'static Row>) -> Self {
        let mut target = Self::default();
        for option in options {
            fields.read(option.name(), |list| match list.items()?.as_slice() {
                [] => Err(list.blame(error!("this list is empty"))),
                values => target.add(option, values, false),
            });
        }
        target
    }

    fn add(&mut self, option: &'static Row, values: &[Input], is_a_flag: bool) -> Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        let choices =
            if option.lists.is_some() { read_lines(option, values)? } else { read_choices(option, values)? };
        let name = option.lists.unwrap_or(option.name());
        let earlier = self.0.remove(name).map_or(Vec::new(), |earlier| earlier.choices.to_vec());
        let choices = without_repeated_names(earlier.into_iter().chain(choices));
        self.0.retain(|_, other| other.option.field != option.field);
        self.0.insert(name, Values { option, choices: choices.into(), is_a_flag });
        Ok(())
    }

    /// These options, with those of `flags` that `command` takes in their place.
    pub fn under(&self, flags: &Self, command: Command) -> Self {
        let mut both = self.clone();
        for (name, flag) in flags.0.iter().filter(|(_, flag)| flag.option.applies_to(Use::Command(command))) {
            both.0.retain(|_, other| other.option.field != flag.option.field);
            both.0.insert(name, flag.clone());
        }
        both
    }

    pub fn mappings(&self) -> Vec<Mapping> {
        let choices = self.0.get("map").into_iter().flat_map(|values| values.choices.iter());
        choices.flat_map(|choice| choice.settings.map.iter().flatten().cloned()).collect()
    }

    pub fn check_use(&self, command: Command) -> Result<()> {
        match self.0.values().find(|given| !given.option.applies_to(Use::Command(command))) {
            Some(given) => Err(error!("`{}` is not an option of `{}`", given.option.name(), command.id())),
            None => Ok(()),
        }
    }

    /// The options of one output.
    pub fn given(&self) -> Result<Given> {
        self.given_without(&[])
    }

    fn given_without(&self, expanded: &[&str]) -> Result<Given> {
        let mut given = Given::default();
        for (name, values) in self.0.iter().filter(|(name, _)| !expanded.contains(name)) {
            let mut settings = values.choices[0].settings.clone();
            for more in &values.choices[1..] {
                let extend = values.option.extend.ok_or_else(|| {
                    let error =
                        error!("`{name}` has {} values, and one output takes one", values.choices.len());
                    error.help(format!("put {{{name}}} in the output's path to make an output for each"))
                })?;
                extend(&mut settings, &more.settings);
            }
            values.give(&settings, &mut given);
        }
        Ok(given)
    }

    /// The options that `out` names in braces.
    fn placeholders(&self, out: &Path) -> Result<Vec<&'static str>> {
        let mut found = Vec::new();
        let opened = out.to_str().unwrap_or_default().split('{').skip(1);
        for (name, _) in opened.filter_map(|rest| rest.split_once('}')).filter(|(name, _)| *name != "label") {
            let Some((&name, _)) = self.0.get_key_value(name) else {
                let given: Vec<_> = self.0.keys().copied().collect();
                let error = error!("the output's path has {{{name}}}, but no `{name}` is given");
                return Err(if given.is_empty() { error } else { error.help(names::suggest(name, &given)) });
            };
            if !found.contains(&name) {
                found.push(name);
            }
        }
        Ok(found)
    }

    /// How many outputs [`OptionMatrix::expand`] makes.
    pub fn output_count(&self, out: &Path) -> Result<usize> {
        Ok(self
            .placeholders(out)?
            .iter()
            .map(|name| self.0[name].choices.len())
            .fold(1, usize::saturating_mul))
    }

    /// One output for each combination of the options that `out` names in braces.
    pub fn expand(&self, out: &Path) -> Result<impl Iterator<Item = (PathBuf, Given)>> {
        let (names, count) = (self.placeholders(out)?, self.output_count(out)?);
        limits::TARGETS.check(count)?;
        let shared = self.given_without(&names)?;
        Ok((0..count).map(move |mut combination| {
            let (mut path, mut given) = (out.to_path_buf(), shared.clone());
            for name in names.iter().rev() {
                let choices = &self.0[name].choices;
                let choice = &choices[combination % choices.len()];
                combination /= choices.len();
                path = path.to_string_lossy().replace(&format!("{{{name}}}"), &choice.label).into();
                given.path_is_from_a_file |= self.0[name].option.lists.is_some();
                self.0[name].give(&choice.settings, &mut given);
            }
            (path, given)
        }))
    }
}

fn read_choices(option: &Row, values: &[Input]) -> Result<Vec<Choice>> {
    limits::TARGETS.check(values.len()).map_err(|error| error.about(option.name()))?;
    Problems::collect(values.iter().enumerate().map(|(index, &value)| {
        let mut settings = Settings::default();
        (option.read)(&mut settings, value)?;
        let of_text = || value.as_written().map_or_else(|_| (index + 1).to_string(), |text| label(&text));
        Ok(Choice {
            label: settings.name.as_ref().map_or_else(of_text, |name| text_label(name.as_str())),
            settings,
        })
    }))
}

/// A value from each line of these files that is not blank.
fn read_lines(option: &Row, files: &[Input]) -> Result<Vec<Choice>> {
    let read = |file: &Input| {
        let source =
            file.reader.open(&file.path()?, &limits::FILE_BYTES).map_err(|error| file.blame(error))?;
        let lines = source
            .text
            .split(['\n', '\r'])
            .map(unquoted)
            .filter(|line| !Name::is_blank(line))
            .take(limits::TARGETS.most + 1)
            .collect::<Vec<_>>();
        match &Vec::from_iter(lines.iter().map(|line| Input::flag(file.reader, option.name(), line)))[..] {
            [] => Err(file.blame(error!("{} is empty", source.name))),
            lines => read_choices(option, lines),
        }
    };
    Ok(Problems::collect(files.iter().map(read))?.concat())
}

/// A name that comes twice is one output.
fn without_repeated_names(choices: impl Iterator<Item = Choice>) -> Vec<Choice> {
    let mut seen = BTreeSet::new();
    choices.filter(|choice| choice.settings.name.is_none() || seen.insert(choice.label.clone())).collect()
}

/// A spreadsheet puts a cell in quotes if it has a comma or a quote.
fn unquoted(line: &str) -> String {
    let line = line.trim_start_matches('\u{feff}').trim();
    let inside = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| !inside.replace("\"\"", "").contains('"'))
        .map_or(line.into(), |inside| inside.replace("\"\"", "\""))
}

/// A name or a path may have a comma of its own, so it is a list only if an output's path asks for one.
fn may_be_a_list(option: &Row, text: &str, outs: &str) -> bool {
    let is_asked_for = || outs.contains(&format!("{{{}}}", option.name()));
    match option.key.takes {
        takes if takes.a_path() => {
            !from_home(text.as_ref()).is_file() && (is_asked_for() || !text.contains(['.', '/', '\\']))
        }
        Takes::Text if option.extend.is_none() => is_asked_for(),
        _ => true,
    }
}

/// At each comma that is not in brackets, as those of `rgb(…)` and `Inter[opsz,wght].otf` are. In free text, at every comma.
fn split<'a>(option: &Row, text: &'a str) -> Vec<&'a str> {
    if option.name() == "map" {
        // A heading or a number may have a comma, but no `=`.
        let starts = text
            .match_indices(',')
            .map(|(at, _)| at)
            .filter(|&at| text[at + 1..].split(',').next().is_some_and(|next| next.contains('=')));
        let mut start = 0;
        return starts
            .chain([text.len()])
            .map(|end| &text[std::mem::replace(&mut start, end + 1)..end])
            .collect();
    }
    let mut depth = 0;
    let separates = |letter| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        letter == ',' && (depth == 0 || matches!(option.key.takes, Takes::Text))
    };
    text.split(separates).collect()
}
