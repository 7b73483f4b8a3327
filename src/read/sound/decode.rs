//! Streams a file through symphonia and into a meter.

use std::io::{self, Read};

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

use super::edit_list::{self, Edit};
use super::kinds::{self, unreadable};
use super::meter::{Meter, STEPS_A_SECOND};
use crate::error::{Error, ErrorKind, Result, error};
use crate::time::Time;

/// The energy of each of the meter's steps, and how long the sound lasts.
pub fn measure(mut source: impl MediaSource + 'static) -> Result<(Vec<f32>, Time)> {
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
    let mut reader = reader.map_err(|fault| unreadable(kinds::of_start(&start, &fault)))?;

    let mut track = Track::open(&*reader, edit)?;
    let (mut meter, mut channels) = (Meter::new(track.rate), Vec::new());
    let (mut to_skip, mut lost, mut count) = (track.skipped, 0, 0_u64);
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // Programs that write to a pipe cannot go back to give the length.
            Err(Fault::IoError(cause)) if cause.kind() == io::ErrorKind::UnexpectedEof => break,
            // Ogg files that were joined end to end.
            Err(Fault::ResetRequired) => {
                track = Track { rate: track.rate, ..Track::open(&*reader, edit)? };
                continue;
            }
            Err(fault) => return Err(unreadable(format_args!("damaged at {} ({fault})", meter.elapsed()))),
        };
        let length = match track.decoder.decode(&packet) {
            Ok(samples) if samples.spec().rate() != track.rate => {
                return Err(unreadable(format_args!(
                    "audio whose sample rate changes, at {}",
                    meter.elapsed()
                )));
            }
            Ok(samples) => {
                samples.copy_to_vecs_planar::<f32>(&mut channels);
                samples.frames()
            }
            // As in a player, a packet that is damaged is a moment's silence.
            Err(_) => {
                lost += 1;
                channels.clear();
                packet.dur.get().min(track.rate.into()) as usize
            }
        };
        let skipped = to_skip.min(length as u64);
        meter.add(&channels, skipped as usize..length);
        (to_skip, count) = (to_skip - skipped, count + 1);
        check_length(meter.elapsed().seconds())?;
    }
    if lost > 2 + count / 10 || lost == count && count > 0 {
        return Err(unreadable(format_args!("damaged: {lost} of its {count} packets cannot be decoded")));
    }
    let stated = edit.seconds.map_or(Time::LIMIT, |seconds| Time::from_nanos((seconds * 1e9).round() as i64));
    let duration = meter.elapsed().min(stated);
    Ok((meter.finish(), duration))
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
    /// Samples at its start that are not played.
    skipped: u64,
    decoder: Box<dyn AudioDecoder>,
}

impl Track {
    /// The first with sound, which is the one that a video gets.
    fn open(reader: &dyn FormatReader, edit: Edit) -> Result<Self> {
        let track = reader.first_track(TrackType::Audio).ok_or_else(|| error!("it has no sound in it"))?;
        let codec = track
            .codec_params
            .as_ref()
            .and_then(|codec| codec.audio())
            .ok_or_else(|| unreadable("audio in an unusual codec"))?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default())
            .map_err(|_| unreadable(kinds::of_codec(codec.codec)))?;
        let rate = decoder.codec_params().sample_rate.filter(|&rate| u64::from(rate) >= 10 * STEPS_A_SECOND);
        let rate = rate.ok_or_else(|| unreadable("audio with under 1,000 samples a second"))?;
        let tick =
            track.time_base.map_or(0.0, |base| f64::from(base.numer.get()) / f64::from(base.denom.get()));
        // A WAV file that went through a pipe claims to be as long as one can be.
        if reader.format_info().short_name != "wave" {
            check_length(track.num_frames.unwrap_or(0) as f64 / f64::from(rate))?;
        }
        Ok(Self {
            id: track.id,
            rate,
            skipped: (edit.skipped as f64 * tick * f64::from(rate)).round() as u64,
            decoder,
        })
    }
}
