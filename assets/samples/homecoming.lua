-- Callbacks for homecoming.json. The player finds this file by its name.

-- Called as Aigul's "Горит!" begins. `line` is { id, time, speaker, text, skipped }.
function light_the_lamp(line)
  -- The game should hear of this even if the player skipped past it.
  cutscene.signal("lighthouse_lit", { by = line.speaker })

  if not line.skipped then
    cutscene.play_sound("demo/bell.ogg", { volume = 0.7 })
    cutscene.effect("flash", 600)
  end
end
