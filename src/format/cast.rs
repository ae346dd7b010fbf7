//! The cast: a file's own `"cast"`, else `cast.json` beside it, else nobody.

use super::lowering::Lowering;
use super::values::within;
use crate::model::{Actor, Animation, Cast, Millis, xy};
use crate::source::{Asset, AssetKind, Fields, Json, Reader, SourceFile};

const FAR: f64 = 1e6;

pub(super) fn read(top: Option<&Fields>, lowering: &mut Lowering) -> Cast {
    let named = top.and_then(|top| Some((top.raw("cast")?.text()?, top.place_of("cast"))));
    if let Some(own) = top.filter(|_| named.is_none()).and_then(|top| top.object("cast")) {
        return cast(&own, lowering);
    }
    let asset = match named {
        Some((name, place)) => Some(lowering.asset(AssetKind::Text, name, place)),
        None => Some(lowering.beside("cast.json", lowering.file.place(0..0)))
            .filter(|found| found.file.is_some())
            .inspect(|found| lowering.note(found)),
    };
    lowering.report.extend(asset.iter().filter_map(|asset| asset.problem.as_deref().cloned()));
    asset.and_then(|asset| from_file(&asset, lowering)).unwrap_or_default()
}

fn from_file(asset: &Asset, lowering: &mut Lowering) -> Option<Cast> {
    let report = lowering.report;
    let file = report.keep(SourceFile::read(asset.file.as_ref()?, report))?;
    lowering.also_look_beside(&file);
    let json = report.keep(Json::parse(&file))?;
    let fields = Reader { file: &file, report }.object("cast", &json)?;
    Some(cast(&fields, lowering))
}

fn cast(fields: &Fields, lowering: &mut Lowering) -> Cast {
    let mut cast = Cast::default();
    if let Some(stage) = fields.object("stage") {
        let side = |key, usual| within(&stage, key, 1.0..=FAR).unwrap_or(usual);
        cast.stage = xy(side("width", cast.stage.x), side("height", cast.stage.y));
        cast.background = lowering.art_at(&stage, "background");
    }
    for (id, json) in fields.map("actors") {
        let index = cast.find_or_add(&id);
        fields.reader.object(&id, json).inspect(|fields| actor(cast.actor_mut(index), fields, lowering));
    }
    cast.icons = pictures(fields, "icons", lowering);
    cast
}

/// Changes only what the fields say.
pub(super) fn actor(actor: &mut Actor, fields: &Fields, lowering: &mut Lowering) {
    let number = |key| within(fields, key, -FAR..=FAR);
    if let Some(name) = fields.get("name") {
        actor.name = name;
    }
    actor.position = [number("x").or(actor.position[0]), number("y").or(actor.position[1])];
    actor.facing = number("facing").unwrap_or(actor.facing);
    actor.speed = within(fields, "speed", 0.001..=FAR).unwrap_or(actor.speed);
    actor.scale = within(fields, "scale", 0.001..=1000.0).unwrap_or(actor.scale);
    actor.image = lowering.art_at(fields, "image").or(actor.image.take());
    actor.expressions.extend(pictures(fields, "expressions", lowering));
    for (name, json) in fields.map("animations") {
        let animation = fields.reader.object(&name, json).and_then(|fields| animation(&fields, lowering));
        actor.animations.extend(animation.map(|animation| (name, animation)));
    }
}

fn animation(fields: &Fields, lowering: &mut Lowering) -> Option<Animation> {
    Some(Animation {
        frames: within(fields, "frames", 1.0..=4096.0).unwrap_or(1.0) as u32,
        a_frame: Millis(1000.0 / within(fields, "fps", 0.05..=1000.0).unwrap_or(12.0)),
        holds: fields.or_default("hold"),
        sheet: lowering.art_at(fields.require("sheet"), "sheet")?,
    })
}

fn pictures(fields: &Fields, key: &'static str, lowering: &mut Lowering) -> Vec<(String, Asset)> {
    let picture = |(name, json): (String, &Json)| {
        let written: String = fields.reader.read(&name, Some(json).filter(|json| !json.is_null())?)?;
        Some((name, lowering.art(AssetKind::Picture, &written, &[], fields.reader.place(json))))
    };
    fields.map(key).into_iter().filter_map(picture).collect()
}
