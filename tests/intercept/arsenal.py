"""Cards that carry what no built-in ship does."""

PARTICLE, MESON, GUN, NUKE, SEEKER, OWN_WARHEAD, HOMING_VOLLEY, NUCLEAR_VOLLEY = range(8)
LASER, SAND, SCREEN, DAMPER = range(4)

ARSENAL = """
[cards.arsenal]
base = "scout"
weapons = [
  { mount = "top", kind = "particle", rating = "10MW" },
  { mount = "top", kind = "meson", rating = "100MW" },
  { mount = "top", kind = "gun", rating = "heavy" },
  { mount = "top", kind = "snap", nuclear = true },
  { mount = "fixed", kind = "snap", homing = true },
  { mount = "top", kind = "snap", rating = "20cm rocket", warhead = { pen = 30, dam = 25 } },
  { mount = "fixed", kind = "regular", homing = true },
  { mount = "top", kind = "regular", nuclear = true },
]
[cards.bastion]
base = "scout"
weapons = [
  { mount = "top", kind = "laser", rating = "10MW" },
  { mount = "top", kind = "sand" },
  { mount = "bottom", kind = "meson-screen" },
  { mount = "bottom", kind = "damper" },
]
[cards.drone]
base = "scout"
unmanned = true
control_range = 20
size = 6
jump = 0
drive.g = 4
weapons = []
"""
