@import gg.jte.Content
@param String title
@param String css
@param Content body
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <title>${title}</title>
  <style>$unsafe{css}</style>
</head>
<body>
${body}
</body>
</html>
