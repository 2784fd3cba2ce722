@param String text
<h2>${text}</h2>
