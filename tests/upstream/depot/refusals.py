from watchword import ToolError


def none_made(request, data):
    if data == {"made": []}:
        raise ToolError("No crate was made.", "api_error")
