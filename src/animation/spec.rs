//! A montage in a style, as the engine wants it: a skin and dated changes.

use super::chapters::Span;
use super::montage::Montage;
use super::style::Style;
use crate::color::Rgb;
use crate::engine::{Change, Chooser, Choosers, Ground, Loop, Skin, TimelineSpec, ground_for, is_lost_on};
use crate::time::Time;

impl Style {
    /// What is set over whatever the montage dates 0.
    fn replacements(&self) -> Skin {
        self.overrides.clone().or(self.skin.clone().unwrap_or_default()).derived()
    }

    /// A name among the overrides stands for a whole look, so it replaces the montage's skin as another skin does.
    fn base_skin(&self, montage: &Montage) -> (Skin, Chooser) {
        match (&self.skin, &self.overrides.name) {
            (None, None) => (montage.skin.clone(), Chooser::Montage),
            (skin, _) => (skin.clone().unwrap_or_default(), Chooser::Run),
        }
    }

    pub(crate) fn opening_skin(&self, montage: &Montage) -> Skin {
        self.overrides.clone().or(self.base_skin(montage).0).derived()
    }

    /// The skin, with the changes that blocks and clips have made to it by `time`.
    pub(crate) fn skin_at(&self, montage: &Montage, time: Time) -> Skin {
        let TimelineSpec { mut changes, skin, .. } = self.spec(montage);
        changes.sort_by_key(|&(at, _)| at);
        changes.iter().take_while(|(at, _)| *at <= time).fold(skin, |skin, (_, change)| skin.after(change))
    }

    /// Gives it the `usual` background, unless the avatar would be lost on that in any of these.
    pub(crate) fn make_opaque(&mut self, montages: &[Montage], usual: Rgb) {
        let colors = |montage| {
            let TimelineSpec { changes, skin, .. } = self.spec(montage);
            let later = changes.into_iter().filter_map(|(_, change)| {
                if let Change::Color(color) = change { Some(color.color) } else { None }
            });
            skin.color.into_iter().chain(later)
        };
        let bodies: Vec<_> = montages.iter().flat_map(colors).collect();
        (self.background, self.ground_chooser) = (ground_for(&bodies, usual).into(), Chooser::Nobody);
    }

    /// Whether the body's colour was chosen after the background, and is lost on it.
    pub(crate) fn hides_a_later_body(&self, montage: &Montage) -> bool {
        let colors = self.opening_skin(montage).color.zip(self.background.opaque());
        self.choosers(montage).body > self.ground_chooser
            && colors.is_some_and(|(body, ground)| is_lost_on(body, ground))
    }

    pub(super) fn spec(&self, montage: &Montage) -> TimelineSpec {
        const NEARLY_OPAQUE: u8 = 192;
        let replacements = self.replacements();
        let is_replaced = |change: &Change| match change {
            Change::Shape(_) => replacements.shape.is_some(),
            Change::Expression(_) => replacements.expression.is_some(),
            Change::Color(_) => replacements.color.is_some(),
            Change::State(_) | Change::Look(_) => false,
        };
        let clips = montage.placed_clips();
        let changes = montage
            .changes(&clips)
            .into_iter()
            .filter(|(time, change)| *time > Time::ZERO || !is_replaced(change));
        let inherited = montage
            .member
            .iter()
            .flat_map(|member| &member.inherited)
            .map(|change| (Time::ZERO, change.clone()));
        let caption = |span: Span| Some((span.start..span.end, span.block.caption.as_deref()?.into()));
        TimelineSpec {
            clips,
            captions: [
                montage
                    .narration
                    .cues()
                    .iter()
                    .map(|(span, text)| {
                        (span.start - montage.start()..span.end - montage.start(), text.clone())
                    })
                    .collect(),
                montage.spans().filter_map(caption).collect(),
            ],
            skin: self.opening_skin(montage),
            choosers: self.choosers(montage),
            ground: match self.background.alpha() {
                u8::MAX => Ground::Background(self.background.rgb()),
                NEARLY_OPAQUE.. => Ground::Matte(self.background.rgb()),
                _ => self.matte.map_or(Ground::Unknown, Ground::Matte),
            },
            changes: changes.chain(inherited).collect(),
            duration: montage.duration(),
            looped: self.looped.then(|| {
                let part = self.part(montage.duration());
                let (last, length) =
                    (montage.spans().take_while(|span| span.start < part.end).last(), part.end - part.start);
                Loop { part, last_block: last.map_or(length, |span| span.block.duration.min(length)) }
            }),
        }
    }

    fn choosers(&self, montage: &Montage) -> Choosers {
        let ((skin, giver), opening) = (self.base_skin(montage), self.opening_skin(montage));
        let of = |has_it: fn(&Skin) -> bool| match () {
            () if has_it(&self.overrides) => Chooser::Run,
            () if !has_it(&opening) => Chooser::Nobody,
            () if skin.is_ready_made || !has_it(&skin) => Chooser::ReadyMadeSkin,
            () => giver,
        };
        Choosers {
            body: of(|skin| skin.color.is_some()),
            paper: of(|skin| skin.paper.is_some()),
            badge: of(|skin| skin.badge.is_some()),
            ground: self.ground_chooser,
        }
    }
}
