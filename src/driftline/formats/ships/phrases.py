"""How people describe a ship, and what each phrase means to the shipyard. `wording` explains the shorthands."""

from typing import NamedTuple


class Phrase(NamedTuple):
    """With no `value`, the fact is the product of the numbers in the words. `note` follows them, as an assumption."""

    fact: str
    words: str
    value: float | str | None = None
    note: str = ""


class Arm(NamedTuple):
    """The shipyard's words for one in a turret, and for a bay of them."""

    words: str
    turret: str
    bay: tuple[str, ...]


TONS = r"(d|displacement )?t(ons?|onnes?|\b)"
# The tons of the usual small craft.
CRAFT = {
    "fighters?": 10,
    "(life boats?(/launch(es)?)?|launch(es)?(?! tube)|gigs?)": 20,
    "(ship.?s )?boats?": 30,
    "pinnaces?": 40,
    "(modular )?cutters?": 50,
    "shuttles?": 90,
}
VEHICLES = "(air/? rafts?|ATVs?|G carriers?|speeders?|drones?)"
# No number, plural or joining word is one, so a count stays with its own noun.
ADJECTIVES = r"([\s,-]+(?!(#|ton|and|or|of|with|in|inside|to|for|the|an?)\b)[a-z]++(?<![^su]s)){0,3}"
HULL = rf"# {TONS}(?={ADJECTIVES} hull)( hull)?|\btype # hull"
_IS = "(is|of|for|amounts to|:)?( (about|approximately|roughly))?"
_OF_A_CRAFT = f"(?! ({'|'.join(CRAFT)}))"
_ASIDE = r"( \([^()]{0,99}\))?"
_SENSORS = rf"\)?{_ASIDE} (grade )?(sensors?|electronics|sensor (suite|package))( suite| package)?{_ASIDE}"
_MANEUVER = r"(man(eu|oeu|ue)v(er|re)(ing)?|\bm) drives?"
_MATERIAL = "(titanium( steel)?|crystal iron|(bonded )?super dense)"
_MODEL = r"(computer,? )?(model|\bmod\b\.?) (/)? #"
_POINTS = r"# (points?|pts)\b"
_EACH = r"( (x|×))? "

# The stock words that lead up to a fact. What follows them is believed over anything that is said in passing.
CUES = {
    "jump": "performance",
    "g": "performance",
    "hull": "hull (is|has)",
    "sensors": "equipped with",
    "crew": "requires",
    "price": r"\b(ship|vessel|craft|it) costs",
}
# Failing those, the first phrase to be found gives a fact. Facts that are counted add up within one sentence.
COUNTED = ("staterooms", "low_berths", "missiles", "nuclear", "canisters", "meson-screen", "damper")
PHRASES = (
    Phrase("tons", HULL),
    Phrase("parsecs", r"@ (jump|j) # jumps?\b"),
    Phrase("parsecs", r"(?<=and[ ]|ows[ ]|for[ ])(?!an?\b)@ jump #(?=\.?$)"),
    Phrase("parsecs", r"# parsecs?"),
    Phrase("jump", r"(\b|(?<=of))(jump|j) (rating |drive )?(:)? #(?![a-z]|[.,]\d| (software|program))"),
    Phrase("jump", r"(\b|(?<=of))jump #(?! (software|program))"),
    Phrase("jump", "no jump( drive| capability)?", 0),
    Phrase("g", r"# g(s|ees?)?( (of )?(acceleration|thrust)|\b)"),
    Phrase("g", rf"(thrust|acceleration|{_MANEUVER}|maneuver|manoeuvre) {_IS} #(?![a-z])"),
    Phrase("g", rf"no ({_MANEUVER}|drives)", 0),
    Phrase("jump_letter", r"(jump|\bj) drive (,|\()? %"),
    Phrase("g_letter", rf"{_MANEUVER} (,|\()? %"),
    Phrase("fuel", rf"fuel (tankage|tanks?|capacity) {_IS} # {TONS}"),
    Phrase("purified", rf"(process(es|ing)? )?# {TONS} (of [a-z ]{{1,50}}?)? (per|a|/) day"),
    Phrase("processors", rf"# {TONS} (of )?fuel (processors?|purifiers?)"),
    Phrase("processors", r"(@ )?fuel (process[oe]rs?|purifiers?|purification( plant)?)"),
    Phrase("fuel", rf"# {TONS} of (jump )?fuel"),
    Phrase("scoops", "(fuel )?scoops?", 1),
    Phrase("computer", rf"{_MODEL} (/)? (fib|bis)(/(fib|bis))?", note="counts only for its model"),
    Phrase("computer", f"{_MODEL}( computer)?"),
    Phrase("computer_rating", r"computer (/|rating) #"),
    Phrase("sensors", f"very advanced {_SENSORS}", "very-advanced"),
    Phrase("sensors", f"advanced {_SENSORS}", "advanced"),
    Phrase("sensors", f"(basic )?military {_SENSORS}", "military"),
    Phrase("sensors", f"(basic )?civilian {_SENSORS}", "civilian"),
    Phrase("sensors", f"(standard|basic) {_SENSORS}", "basic"),
    Phrase("sensors", f"improved {_SENSORS}", "advanced", "is taken as Advanced sensors"),
    Phrase("sensors", r"\bDM[ :]*\+2", "very-advanced", "is taken as Very Advanced sensors"),
    Phrase("sensors", r"\bDM[ :]*\+1", "advanced", "is taken as Advanced sensors"),
    Phrase("sensors", r"\bDM[ :]*[+-]?0", "military", "is taken as Basic Military sensors"),
    Phrase("sensors", r"\bDM[ :]*-[12]", "civilian", "is taken as Basic Civilian sensors"),
    Phrase("sensors", r"\bDM[ :]*-[34]", "basic", "is taken as Standard sensors"),
    Phrase("staterooms", rf"(?<!of[ ])(?<!including[ ])@( (x|×))?{ADJECTIVES} state rooms?"),
    Phrase("low_berths", rf"@{_EACH}(low|cryo|cold) (passage )?berths?"),
    Phrase("nuclear", "# nuclear missiles"),
    Phrase("missiles", r"# smart missiles", note="fly as ordinary missiles"),
    Phrase("missiles", "# standard missiles"),
    Phrase("missiles", r"(?<!each[ ]with[ ])#(?= missiles (are|as|for|in)\b|(?<=\d\d) missiles(?! each)) missiles"),
    Phrase("canisters", r"# (sand (caster )?)?(cann?isters?|barrels?)( of sand)?"),
    Phrase("meson-screen", rf"@{_EACH}meson screens?"),
    Phrase("damper", rf"@{_EACH}(nuclear )?damp(en)?ers?( screens?)?"),
    Phrase("cargo", rf"cargo( capacity| hold| space| bay)? {_IS} #( {TONS})?"),
    Phrase("cargo", rf"# {TONS} (of )?cargo( capacity| hold| space)?"),
    Phrase("cargo", "no cargo( capacity| hold| space)?", 0),
    Phrase("hull", "(un|not |partially |partly |semi )streamlined", "normal"),
    Phrase("hull", f"streamlined{_OF_A_CRAFT}", "streamlined"),
    Phrase("hull", r"\bair frame", "airframe"),
    Phrase("hull", "(distributed|dispersed( structure)?|open frame)", "open-frame"),
    Phrase("hull", "(hull is (of )?(a )?standard|standard (configuration|hull))", "normal"),
    Phrase("reinforced", "reinforced (hull|structure|frame)", 1),
    Phrase("armour", rf"armou?r(ed)?( with)?[a-z :]{{0,30}}?\(? {_POINTS}\)?"),
    Phrase("armour", rf"{_POINTS} of ([a-z]+ ){{0,2}}armou?r"),
    Phrase("armour", rf"(armou?r|{_MATERIAL})[ ,:(]{{0,3}}(rating )?#( points?)?\)?(?![\d%.]| {TONS}| %?[%])"),
    Phrase("armour", "(no (additional )?armou?r( has been installed)?|unarmou?red)", 0),
    Phrase("stealth", r"(an? )?stealth (coat(ing)?|hull|jacket)( that [^.;]{0,99})?", 1),
    Phrase("stealth", r"(with|has|and|^\d+)( [a-z]+)? stealth\b", 1),
    Phrase("crew", f"crew {_IS} #"),
    Phrase("price", rf"(costs?|priced?) (is|of|at|:)? M Cr\.? #{_ASIDE}"),
    Phrase("price", rf"(costs?|priced?) (is|of|at|:)? # (M Cr|mega credits|million credits){_ASIDE}"),
    Phrase("price", rf"(costs?|priced?) (is|of|at|:)? Cr\.? # (million|M\b){_ASIDE}"),
    Phrase("credits", rf"(costs?|priced?) (is|of|at|:)? Cr\.? #{_ASIDE}"),
)
# These add nothing to the facts, so they are not reported as left out.
IDLE = (
    r"(are |is )?((carried|stored) )?as ammunition( for the [a-z ]{1,30}?(turret|bay|rack|launcher)s?)?",
    "(no weapons|does not come with weapons)( (pre )?installed)?",
    "# screens:",
)

# A pulse laser is 10 MW and a beam laser 20. A bay is one beam of 100 MW, or a turret's worth of heavier missiles.
ARMS = (
    Arm("pulse lasers?", "10MW", ("100MW",)),
    Arm("beam lasers?", "20MW", ("100MW",)),
    Arm("(mining lasers?|laser drills?)", "5MW", ("100MW",)),
    Arm("lasers?", "10MW", ("100MW",)),
    Arm("particle( beam| accelerator)?s?", "20MW particle", ("100MW particle",)),
    Arm("meson( gun| cannon| beam)?s?", "100MW meson", ("100MW meson",)),
    Arm("fusion (gun|cannon|beam)s?", "50MW", ("100MW",)),
    Arm("plasma (gun|cannon|beam)s?", "20MW", ("100MW",)),
    Arm("((rail|gauss|coil) (gun|cannon)|mass driver|auto cannon)s?", "light gun", ("heavy gun",) * 3),
    Arm("nuclear missiles?( rack| launcher)?s?", "nuclear snap", ("nuclear regular",) * 3),
    Arm("missiles?( rack| launcher)?s?", "snap", ("regular",) * 3),
    Arm("torpedo(es)?( launcher| tube)?s?", "cruise", ("cruise",) * 3),
    Arm("sand( caster)?s?", "sand", ("sand",) * 3),
)
# After a weapon's name, these make it something else.
NOT_ARMS = "screen|comm|magazine|storage|cann?ister|barrel|range finder|designator"
# These say nothing of what a turret holds.
STYLES = (
    "fixed( mount)?|pop up|retractable|concealed|mixed|light|heavy|small|medium|large|spinal"
    "|dorsal|ventral|port|starboard|forward|aft|bow|stern|nose|chin|top|bottom"
)
WIDTHS = {"single": 1, "double": 2, "dual": 2, "twin": 2, "triple": 3, "quad": 4}
TURRETS, BAYS = ("turret", "mount"), ("bay", "bank", "barbette", "spinal")

# The points of armour that 5% of the hull buys.
ARMOUR_BY_SHARE = {"titanium": 2, "crystal iron": 4, "super dense": 6}
