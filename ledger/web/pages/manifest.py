"""What a phone needs in order to keep a campaign on its home screen."""

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from ledger.web.assets import PREFIX
from ledger.web.pages.dependencies import Viewing, routes

router = routes()


@router.get("/manifest.webmanifest")
def manifest(request: Request, access: Viewing) -> Response:
    home = f"/c/{access.shared.id}"
    icons = [
        {
            "src": f"{PREFIX}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    stated = {"id": home, "name": request.state.about.name, "start_url": home, "scope": "/", "icons": icons}
    look = {"display": "standalone", "theme_color": "#2a1f1c", "background_color": "#2a1f1c"}
    return JSONResponse(stated | look, media_type="application/manifest+json")
