@param String text
<%-- In a record of release 1.0, a race's message starts with its timeline, which must not wrap. --%>
<div class="${text.startsWith("     ") ? "message preformatted" : "message"}">${text}</div>
