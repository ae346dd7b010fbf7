-- A line's "luaCallback" names a function here. It gets { id, time, speaker, text, skipped }.

function ring_the_bell(line)
  cutscene.play_sound("sound/bell.ogg", { volume = 0.8 })
  cutscene.signal("bell_rang", { at = line.time })
end
