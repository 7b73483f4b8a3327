//! Says what a file is when it cannot be decoded.

use symphonia::core::codecs::audio::AudioCodecId;
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_AAC, CODEC_ID_AC3, CODEC_ID_EAC3, CODEC_ID_MP2, CODEC_ID_OPUS, CODEC_ID_SPEEX,
};

use symphonia::core::errors::Error as Fault;

use crate::error::{Error, error};

/// Containers that there is no reader for, by their first bytes.
pub fn foreign(start: &[u8]) -> Option<&'static str> {
    const MARKS: [(&[u8], &str); 10] = [
        (b"\x1a\x45\xdf\xa3", "a WebM or Matroska file"),
        (b"\x30\x26\xb2\x75", "a Windows Media file"),
        (b"#!AMR", "an AMR file"),
        (b"caff", "a Core Audio file"),
        (b"RF64", "an RF64 file"),
        (b"wvpk", "a WavPack file"),
        (b"FLV", "a Flash video"),
        (b"MThd", "a MIDI file, which holds notes and no sound"),
        (b"\x0b\x77", "a Dolby Digital file"),
        (b".snd", "a Sun audio file"),
    ];
    MARKS.iter().find(|(mark, _)| start.starts_with(mark)).map(|&(_, kind)| kind)
}

/// A file that no reader took.
pub fn of_start(start: &[u8], fault: &Fault) -> String {
    let is_text = str::from_utf8(start)
        .is_ok_and(|text| !text.contains(|letter: char| letter.is_control() && !letter.is_whitespace()));
    match fault {
        _ if image::guess_format(start).is_ok() => "a picture, not audio".into(),
        _ if is_text => "text, not audio".into(),
        Fault::Unsupported(why) if why.contains("probe") => "not audio of a known kind".into(),
        fault => format!("audio that is damaged, or of an unusual kind ({fault})"),
    }
}

pub fn of_codec(codec: AudioCodecId) -> &'static str {
    match codec {
        CODEC_ID_OPUS => "Opus audio",
        CODEC_ID_SPEEX => "Speex audio",
        CODEC_ID_AC3 | CODEC_ID_EAC3 => "Dolby Digital audio",
        CODEC_ID_MP2 => "MP2 audio",
        CODEC_ID_AAC => "AAC with more than two channels, or HE-AAC",
        _ => "audio in an unusual codec",
    }
}

pub fn unreadable(kind: impl std::fmt::Display) -> Error {
    error!("this is {kind}").help(
        "botctl reads WAV, AIFF, FLAC, MP3, Ogg Vorbis and M4A. To convert it: ffmpeg -i FILE talk.flac",
    )
}
