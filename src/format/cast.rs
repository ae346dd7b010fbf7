//! The cast: a file's own `"cast"`, else `cast.json` beside it, else nobody.

use super::lowering::Lowering;
use super::values::{read_cadence, within};
use super::{ranges, units};
use crate::model::{Actor, Animation, Cadence, Cast, xy};
use crate::source::{Asset, AssetKind, Fields, Json, Reader, SourceFile};
use std::path::Path;

/// Reads the cast of a file. `top` is the file's outermost object; a cue script has none.
pub(super) fn read(top: Option<&Fields>, lowering: &mut Lowering) -> Cast {
    if let Some(top) = top {
        if let Some(file_name) = top.raw("cast").and_then(Json::text) {
            let asset = lowering.asset(AssetKind::Text, file_name, top.place_of("cast"));
            return read_file(&asset, lowering).unwrap_or_default();
        }
        if let Some(fields) = top.object("cast") {
            return read_cast(&fields, lowering);
        }
    }

    let beside = lowering.beside("cast.json", lowering.file.place(0..0));
    if beside.file.is_none() {
        return Cast::default();
    }
    lowering.note(&beside);
    read_file(&beside, lowering).unwrap_or_default()
}

fn read_file(asset: &Asset, lowering: &mut Lowering) -> Option<Cast> {
    if let Some(problem) = asset.problem.as_deref() {
        lowering.report.add(problem.clone());
    }

    let path = asset.file.as_ref()?;
    Some(lowering.use_cast_file(path, |lowering| read_path(path, lowering).unwrap_or_default()))
}

fn read_path(path: &Path, lowering: &mut Lowering) -> Option<Cast> {
    let report = lowering.report;
    let file = report.keep(SourceFile::read(path, report))?;
    lowering.also_look_beside(&file);

    let json = report.keep(Json::parse(&file))?;
    let fields = Reader::new(&file, report).object("cast", &json)?;
    Some(read_cast(&fields, lowering))
}

fn read_cast(fields: &Fields, lowering: &mut Lowering) -> Cast {
    let mut cast = Cast::default();
    if let Some(stage) = fields.object("stage") {
        let width = within(&stage, "width", ranges::STAGE_SIDE).unwrap_or(cast.stage.x);
        let height = within(&stage, "height", ranges::STAGE_SIDE).unwrap_or(cast.stage.y);
        cast.stage = xy(width, height);
        cast.background = lowering.art_at(AssetKind::Picture, &stage, "background");
    }

    for (id, json) in fields.map("actors") {
        let index = cast.find_or_add(&id);
        if let Some(actor_fields) = fields.reader.object(&id, json) {
            update_actor(cast.actor_mut(index), &actor_fields, lowering);
        }
    }

    cast.icons = read_named_pictures(fields, "icons", lowering).into();
    cast
}

/// Changes only what the fields say, so that a story can add to an actor of its cast.
pub(super) fn update_actor(actor: &mut Actor, fields: &Fields, lowering: &mut Lowering) {
    if let Some(name) = fields.get("name") {
        actor.name = name;
    }

    let coordinate = |key| within(fields, key, ranges::STAGE_COORDINATE);
    let [x, y] = actor.position;
    actor.position = [coordinate("x").or(x), coordinate("y").or(y)];
    actor.facing = within(fields, "facing", ranges::FACING).unwrap_or(actor.facing);
    actor.speed = within(fields, "speed", ranges::ACTOR_SPEED).unwrap_or(actor.speed);
    actor.scale = within(fields, "scale", ranges::ACTOR_SCALE).unwrap_or(actor.scale);
    units::check_shares(fields, &["scale"], units::PERCENT_OF_ACTOR);

    if let Some(image) = lowering.art_at(AssetKind::Picture, fields, "image") {
        actor.image = Some(image);
    }
    actor.expressions.extend(read_named_pictures(fields, "expressions", lowering));

    for (name, json) in fields.map("animations") {
        if let Some(animation_fields) = fields.reader.object(&name, json)
            && let Some(animation) = read_animation(&animation_fields, lowering)
        {
            actor.animations.push((name, animation));
        }
    }
}

fn read_animation(fields: &Fields, lowering: &mut Lowering) -> Option<Animation> {
    let frames = within(fields, "frames", ranges::FRAME_COUNT).unwrap_or(1.0) as u32;
    let Cadence { frame_length, holds } = read_cadence(fields);
    let sheet = lowering.art_at(AssetKind::Picture, fields.require("sheet"), "sheet")?;
    Some(Animation { sheet, frames, frame_length, holds })
}

/// Reads an object that gives a picture for each of the user's own names.
fn read_named_pictures(fields: &Fields, key: &'static str, lowering: &mut Lowering) -> Vec<(String, Asset)> {
    let mut pictures = Vec::new();
    for (name, json) in fields.map(key) {
        if !json.is_null()
            && let Some(written) = fields.reader.read::<String>(&name, json)
        {
            let picture = lowering.art(AssetKind::Picture, &written, &[], fields.reader.place(json));
            pictures.push((name, picture));
        }
    }
    pictures
}
