//! Options as they were given, lists included, and their expansion into outputs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::Opt;
use super::reader::Reader;
use super::settings::Settings;
use super::suite::Command;
use super::value::{Fields, Value};
use super::{limits, names};
use crate::error::{Problems, Result, error};

/// Each option that was given, by name.
#[derive(Clone, Default)]
pub struct Target(BTreeMap<&'static str, Given>);

#[derive(Clone)]
struct Given {
    option: &'static Opt,
    /// Never empty.
    choices: Arc<[Choice]>,
}

/// One value of one option.
struct Choice {
    /// What `{option}` becomes in a path.
    label: String,
    settings: Settings,
}

impl Target {
    /// Adds a flag's values. A comma separates them, except inside the brackets of `rgb(…)`.
    pub fn add_flag<'a>(
        &mut self,
        reader: &Reader,
        option: &'static Opt,
        texts: impl Iterator<Item = &'a str>,
    ) -> Result<()> {
        let mut depth = 0;
        let mut separates = |letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            letter == ',' && depth == 0
        };
        let mut values = Vec::new();
        for text in texts {
            values.extend(text.split(&mut separates).map(|text| Value::flag(reader, option.name, text)));
        }
        self.add(option, &values)
    }

    /// Reads those of `options` that a table has.
    pub(super) fn read(fields: &mut Fields, options: impl Iterator<Item = &'static Opt>) -> Self {
        let mut target = Self::default();
        for option in options {
            fields.read(option.name, |list| match list.items().as_slice() {
                [] => Err(list.blame(error!("this list is empty"))),
                values => target.add(option, values),
            });
        }
        target
    }

    fn add(&mut self, option: &'static Opt, values: &[Value]) -> Result<()> {
        limits::TARGETS.check(values.len()).map_err(|error| error.about(option.name))?;
        let choices = Problems::collect(values.iter().enumerate().map(|(index, &value)| {
            let mut settings = Settings::default();
            (option.read)(&mut settings, value)?;
            let label = value.as_written().map_or_else(|_| (index + 1).to_string(), |text| label(&text));
            Ok(Choice { label, settings })
        }))?;
        if !choices.is_empty() {
            self.0.insert(option.key(), Given { option, choices: choices.into() });
        }
        Ok(())
    }

    /// These options, with those of `flags` that `command` takes in their place.
    pub fn under(&self, flags: &Self, command: Command) -> Self {
        let applying = flags.0.iter().filter(|(_, given)| given.option.applies_to(command.options()));
        Self(self.0.iter().chain(applying).map(|(name, given)| (*name, given.clone())).collect())
    }

    pub fn check_use(&self, command: Command) -> Result<()> {
        match self.0.values().find(|given| !given.option.applies_to(command.options())) {
            Some(given) => Err(error!("`{}` is not an option of `{}`", given.option.name, command.id())),
            None => Ok(()),
        }
    }

    /// The settings of one output.
    pub fn settings(&self) -> Result<Settings> {
        self.settings_without(&[])
    }

    fn settings_without(&self, expanded: &[&str]) -> Result<Settings> {
        let mut all = Settings::default();
        for (name, given) in self.0.iter().filter(|(name, _)| !expanded.contains(name)) {
            let (mut settings, more) = (given.choices[0].settings.clone(), &given.choices[1..]);
            if !more.is_empty() && !given.option.takes_a_list() {
                let error = error!("`{name}` has {} values, and one output takes one", given.choices.len());
                return Err(
                    error.help(format!("put {{{name}}} in the output's path to make an output for each"))
                );
            }
            more.iter().for_each(|choice| settings.extend_lists(&choice.settings));
            all = settings.or(&all);
        }
        Ok(all)
    }

    /// The options that `out` names in braces.
    fn placeholders(&self, out: &Path) -> Result<Vec<&'static str>> {
        let mut found = Vec::new();
        let opened = out.to_str().unwrap_or_default().split('{').skip(1);
        for (name, _) in opened.filter_map(|rest| rest.split_once('}')) {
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

    /// How many outputs [`Target::expand`] makes.
    pub fn output_count(&self, out: &Path) -> Result<usize> {
        Ok(self
            .placeholders(out)?
            .iter()
            .map(|name| self.0[name].choices.len())
            .fold(1, usize::saturating_mul))
    }

    /// One output for each combination of the options that `out` names in braces.
    pub fn expand(&self, out: &Path) -> Result<impl Iterator<Item = (PathBuf, Settings)>> {
        let (names, count) = (self.placeholders(out)?, self.output_count(out)?);
        limits::TARGETS.check(count)?;
        let shared = self.settings_without(&names)?;
        Ok((0..count).map(move |mut combination| {
            let (mut path, mut settings) = (out.to_path_buf(), shared.clone());
            for name in names.iter().rev() {
                let choices = &self.0[name].choices;
                let choice = &choices[combination % choices.len()];
                combination /= choices.len();
                path = path.to_string_lossy().replace(&format!("{{{name}}}"), &choice.label).into();
                settings = settings.or(&choice.settings);
            }
            (path, settings)
        }))
    }
}

/// A value as part of a file name: a file by its stem, a colour without its `#`.
fn label(typed: &str) -> String {
    let text = typed.trim();
    let file_name = text.rsplit(['/', '\\']).next().unwrap_or(text);
    let text = match file_name.rsplit_once('.') {
        Some((stem, extension))
            if extension.len() > 2 && extension.bytes().all(|byte| byte.is_ascii_alphabetic()) =>
        {
            stem
        }
        _ => &text.to_lowercase(),
    };
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}
