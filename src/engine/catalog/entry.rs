//! One row of the catalogue.

/// A built-in value and the names that it answers to.
#[derive(Debug)]
pub struct Entry<T> {
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    pub value: T,
}

impl<T> Entry<T> {
    pub const fn new(id: &'static str, aliases: &'static [&'static str], value: T) -> Self {
        Self { id, aliases, value }
    }
}

/// Lists built-in values, and gives each a constant on its type.
macro_rules! catalog {
    ($list:ident, $type:ty: $($name:ident $id:literal $aliases:tt = $value:expr;)+) => {
        impl $type {
            $(#[doc = concat!("The built-in `", $id, "`.")] pub const $name: Self = $value;)+
        }

        pub static $list: &[$crate::engine::catalog::entry::Entry<$type>] =
            &[$($crate::engine::catalog::entry::Entry::new($id, &$aliases, <$type>::$name)),+];
    };
}
pub(crate) use catalog;

/// The id of a built-in value.
pub fn id_of<T: PartialEq>(value: &T, entries: &[Entry<T>]) -> Option<&'static str> {
    entries.iter().find(|entry| entry.value == *value).map(|entry| entry.id)
}
