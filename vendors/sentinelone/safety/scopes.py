"""The guard on changes that would cover more than they seem to."""

from watchword import Api, Request, Tier, dig

from .limits import refusal

_SCOPE_IDS = ("accountids", "siteids", "groupids")  # widest first


async def refuse_widening(_api: Api, request: Request, _tier: Tier) -> None:
    if dig(request.json, "id__nin") and "perform-unified-action" in request.path.lower():
        raise refusal("Name the assets in `id__in` alone, with no other filter.")
    scope = dig(request.json, "filter")
    # The vendor ignores an empty `siteIds`, so a rule meant for one site would cover them all.
    if not isinstance(scope, dict) or scope.get("ids"):
        return
    given = [key for key, value in scope.items() if key.lower() in _SCOPE_IDS and value is not None]
    if narrowest := max(given, key=lambda key: _SCOPE_IDS.index(key.lower()), default=None):
        ids = scope[narrowest] if isinstance(scope[narrowest], list) else [scope[narrowest]]
        if not any(one and str(one).replace(",", "").strip() for one in ids):
            raise refusal(f"`{narrowest}` is empty, which widens the scope. Give its ids, or leave it out.")
