@import java.util.List
@import lockstep.support.page.Part
@import lockstep.support.page.Visitor
@param Visitor visitor
@param String title
@param List<Part> menu
@param List<Part> parts
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <title>${title}</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/frame/pico.css">
  <link rel="stylesheet" href="/frame/palette.css">
  <link rel="stylesheet" href="/frame/frame.css">
  <script src="/frame/theme.js"></script>
  <script src="/frame/submit-guard.js"></script>
</head>
<body data-user="${visitor.user()}">
<header>
  <h1>${title}</h1>
  <nav>@for(Part link : menu)$unsafe{link.html(visitor)}@endfor</nav>
  @if(!visitor.user().isEmpty())
    <a class="user" href="${visitor.base()}/" title="Start page">${visitor.user()}</a>
  @endif
</header>
<main>
@for(Part part : parts)$unsafe{part.html(visitor)}@endfor
</main>
</body>
</html>
