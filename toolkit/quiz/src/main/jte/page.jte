@import gg.jte.Content
@param String title
@param String css
@param Content content
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
$unsafe{"<style>" + css + "</style>"}
</head>
<body>
<h1>${title}</h1>
${content}
</body>
</html>
