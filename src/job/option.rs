//! What one row of the option table says, and the macro that makes the table and its struct from the rows.

use super::command::{Use, WRITERS};
use crate::error::Result;
use crate::read::Key;
use crate::read::toml::Input;

/// `S` is the struct that holds the options' values.
pub struct Opt<S> {
    pub key: Key,
    /// What help calls its value; empty for a switch.
    pub placeholder: &'static str,
    pub heading: &'static str,
    pub uses: &'static [Use],
    /// The field that it sets. `no-loop` and `loop` share one, and so replace each other.
    pub field: &'static str,
    pub read: fn(&mut S, Input) -> Result<()>,
    /// Adds another value to the end, if several can go to one output.
    pub extend: Option<fn(&mut S, &S)>,
    pub is_given: fn(&S) -> bool,
    /// Whether its value goes straight to a place in the resolved choices.
    pub has_a_place: bool,
    /// It names a file with a value on each line, for the option of this name.
    pub lists: Option<&'static str>,
}

impl<S> Opt<S> {
    pub fn name(&self) -> &'static str {
        self.key.name
    }

    pub fn applies_to(&self, place: Use) -> bool {
        match place {
            Use::Suite => WRITERS.iter().any(|&(_, command)| self.applies_to(Use::Command(command))),
            place => self.uses.contains(&place),
        }
    }

    pub fn is_switch(&self) -> bool {
        self.placeholder.is_empty()
    }
}

/// A row is a field, then its flag and placeholder, where it applies, what it takes, its help and its reader.
/// `, many` lets one output take a list, `, or` adds a switch that turns it off,
/// `, lines` adds an option that reads a list from a file, and `=>` says where the
/// value goes if it needs no more thought.
macro_rules! options {
    ($($heading:literal {$(
        $(#[$doc:meta])* $visibility:vis $field:ident: $type:ty = $name:literal $placeholder:literal, $uses:expr, $takes:expr, $help:literal, $read:expr
        $(, many $extend:path)? $(, or $negation:literal $negation_help:literal)? $(, lines $plural:literal $plural_help:literal)? $(=> $($place:ident).+)?;
    )+})+) => {
        /// Choices about the output. What is `None` falls to the montage, then the skin, then the default.
        #[derive(Clone, Debug, Default)]
        pub struct Settings {
            $($($(#[$doc])* $visibility $field: Option<$type>,)+)+
            /// Replaces the opening colour, and `paint`.
            pub color: Option<Rgb>,
            pub(super) warnings: Vec<Warning>,
        }

        pub static OPTIONS: &[Opt<Settings>] = &[$($(
            Opt {
                key: key($name, $takes, $help),
                placeholder: $placeholder,
                heading: $heading,
                uses: $uses,
                field: stringify!($field),
                read: |settings, value| {
                    let read: fn(Input) -> Result<$type> = $read;
                    read(value).map(|value| settings.$field = Some(value))
                },
                extend: [$(Some((|settings, more| {
                    $extend(settings.$field.get_or_insert_default(), more.$field.iter().flatten().cloned())
                }) as fn(&mut Settings, &Settings)),)? None][0],
                is_given: |settings| settings.$field.is_some(),
                has_a_place: !stringify!($($($place)+)?).is_empty(),
                lists: None,
            },
            $(Opt {
                key: key($negation, Takes::Flag, $negation_help),
                placeholder: "",
                heading: $heading,
                uses: $uses,
                field: stringify!($field),
                read: |settings, value| value.parse(scalar::boolean).map(|is_on| settings.$field = Some(!is_on)),
                extend: None,
                is_given: |settings| settings.$field == Some(false),
                has_a_place: true,
                lists: None,
            },)?
            $(Opt {
                key: key($plural, Takes::Path, $plural_help),
                placeholder: "FILE",
                heading: $heading,
                uses: $uses,
                field: stringify!($field),
                read: |settings, line| $read(line).map(|value| settings.$field = Some(value)),
                extend: None,
                is_given: |_| false,
                has_a_place: false,
                lists: Some($name),
            },)?
        )+)+];

        impl Settings {
            /// Fills the gaps from `fallback`.
            pub(super) fn or(self, fallback: &Self) -> Self {
                let color = self.color.or(fallback.color.filter(|_| self.paint.is_none()));
                Self {
                    $($($field: self.$field.or_else(|| fallback.$field.clone()),)+)+
                    color,
                    warnings: [&fallback.warnings[..], &self.warnings].concat(),
                }
            }

            /// Puts each value that has a place of its own there.
            pub(super) fn apply(&self, to: &mut Choices) {
                $($($(if let Some(value) = &self.$field {
                    to.$($place).+ = value.clone().into();
                })?)+)+
            }
        }
    };
}
pub(crate) use options;
