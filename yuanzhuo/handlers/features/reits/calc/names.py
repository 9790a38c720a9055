"""The names under which the calculators listen and speak."""

LISTENER = "calc"
AGENT = "pricing"
CONFIRM = "calc_confirm"
EXPORT = "calc_export"
