//! Streams a file's samples through symphonia.

use std::io::{self, Read};
use std::ops::Range;

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::units::Duration;

use super::edit_list::{self, Edit};
use super::kinds::{self, unreadable};
use crate::error::{Error, ErrorKind, Result, error};
use crate::time::{NANOS_PER_SECOND, Time};

/// The samples of a file's first sound, from the first that is heard.
pub struct Decoder {
    reader: Box<dyn FormatReader>,
    track: Track,
    edit: Edit,
    pub rate: u32,
    /// Samples at the start that are not played, and are still to come.
    to_skip: u64,
    /// Samples so far, in one channel.
    position: u64,
    /// How many of the latest the file calls padding.
    padding: u64,
    packets: u64,
    /// Packets that were damaged. As in a player, each is a moment's silence.
    pub lost: u64,
    channels: Vec<Vec<f32>>,
}

/// With no channels, the samples are silence.
pub struct Block<'a> {
    pub channels: &'a [Vec<f32>],
    pub samples: Range<usize>,
}

impl Decoder {
    pub fn open(mut source: impl MediaSource + 'static) -> Result<Self> {
        let (failed, mut start) = (|cause| Error::caused("cannot read it", &cause), Vec::new());
        source.by_ref().take(16).read_to_end(&mut start).map_err(failed)?;
        if let Some(kind) = kinds::foreign(&start).or(start.is_empty().then_some("an empty file")) {
            return Err(unreadable(kind));
        }
        let edit = (start.get(4..8) == Some(b"ftyp"))
            .then(|| edit_list::read(&mut source))
            .flatten()
            .unwrap_or_default();
        source.rewind().map_err(failed)?;
        let stream = MediaSourceStream::new(Box::new(source), MediaSourceStreamOptions::default());
        let reader = symphonia::default::get_probe().probe(
            &Hint::new(),
            stream,
            FormatOptions::default(),
            MetadataOptions::default(),
        );
        let reader = reader.map_err(|fault| unreadable(kinds::of_start(&start, &fault)))?;
        let track = Track::open(&*reader)?;
        let (rate, to_skip) =
            (track.rate, (edit.skipped as f64 * track.tick * f64::from(track.rate)).round() as u64);
        Ok(Self {
            reader,
            track,
            edit,
            rate,
            to_skip,
            position: 0,
            padding: 0,
            packets: 0,
            lost: 0,
            channels: Vec::new(),
        })
    }

    fn time_of(&self, samples: u64) -> Time {
        Time::from_fraction(i128::from(samples) * i128::from(NANOS_PER_SECOND), self.rate.into())
    }

    pub fn next_block(&mut self) -> Result<Option<Block<'_>>> {
        let now = self.time_of(self.position);
        check_length(now.seconds())?;
        let mut packet = loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => break packet,
                Ok(Some(_)) => {}
                Ok(None) => return Ok(None),
                // Programs that write to a pipe cannot go back to give the length.
                Err(Fault::IoError(cause)) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                // Ogg files that were joined end to end.
                Err(Fault::ResetRequired) => self.track = Track::open(&*self.reader)?,
                Err(fault) => return Err(unreadable(format_args!("damaged at {now} ({fault})"))),
            }
        };
        // An MP3 that was joined to another, or went through a pipe, goes on past where its header ends it.
        let padding = std::mem::replace(&mut packet.trim_end, Duration::ZERO).get();
        self.padding = if padding > 0 { self.padding.saturating_add(padding) } else { 0 };

        let mut decode = |track: &mut Track| {
            let samples = track.decoder.decode(&packet).ok()?;
            samples.copy_to_vecs_planar::<f32>(&mut self.channels);
            Some((samples.frames(), samples.spec().rate()))
        };
        // A decoder keeps to the number of channels that it first met.
        let afresh = Some(&*self.reader).filter(|reader| reader.format_info().short_name == "mp3");
        let decoded = decode(&mut self.track).or_else(|| {
            self.track = Track::open(afresh?).ok()?;
            decode(&mut self.track)
        });
        let length = match decoded {
            Some((length, rate)) if rate == self.rate => length as u64,
            Some(_) => return Err(unreadable(format_args!("audio whose sample rate changes, at {now}"))),
            None => {
                self.channels.clear();
                self.lost += 1;
                packet.dur.get().min(self.rate.into())
            }
        };
        let skipped = self.to_skip.min(length);
        (self.to_skip, self.position, self.packets) =
            (self.to_skip - skipped, self.position + length - skipped, self.packets + 1);
        Ok(Some(Block { channels: &self.channels, samples: skipped as usize..length as usize }))
    }

    /// Once there are no more blocks.
    pub fn duration(&self) -> Result<Time> {
        /// The longest block of any codec here.
        const MOST_PADDING: u64 = 4096;
        let Self { lost, packets, .. } = *self;
        if lost > 2 + packets / 10 || lost == packets && packets > 0 {
            return Err(unreadable(format_args!(
                "damaged: {lost} of its {packets} packets cannot be decoded"
            )));
        }
        let heard = self.position.saturating_sub(if self.padding <= MOST_PADDING { self.padding } else { 0 });
        let stated =
            self.edit.seconds.map_or(Time::LIMIT, |seconds| Time::from_nanos((seconds * 1e9).round() as i64));
        Ok(self.time_of(heard).min(stated))
    }
}

fn check_length(seconds: f64) -> Result<()> {
    if seconds > Time::LIMIT.seconds() {
        return Err(error!("this is over the limit of 24 hours").of_kind(ErrorKind::Limit));
    }
    Ok(())
}

struct Track {
    id: u32,
    rate: u32,
    /// In seconds.
    tick: f64,
    decoder: Box<dyn AudioDecoder>,
}

impl Track {
    fn open(reader: &dyn FormatReader) -> Result<Self> {
        let track = reader.first_track(TrackType::Audio).ok_or_else(|| error!("it has no sound in it"))?;
        let codec = track
            .codec_params
            .as_ref()
            .and_then(|codec| codec.audio())
            .ok_or_else(|| unreadable("audio in an unusual codec"))?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default())
            .map_err(|_| unreadable(kinds::of_codec(codec.codec)))?;
        let rate = decoder.codec_params().sample_rate.filter(|&rate| (1000..=768_000).contains(&rate));
        let rate =
            rate.ok_or_else(|| unreadable("audio with under 1,000, or over 768,000, samples a second"))?;
        let tick =
            track.time_base.map_or(0.0, |base| f64::from(base.numer.get()) / f64::from(base.denom.get()));
        // A WAV file that went through a pipe claims to be as long as one can be.
        if reader.format_info().short_name != "wave" {
            check_length(track.num_frames.unwrap_or(0) as f64 / f64::from(rate))?;
        }
        Ok(Self { id: track.id, rate, tick, decoder })
    }
}
