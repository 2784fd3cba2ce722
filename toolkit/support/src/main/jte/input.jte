@param String name
@param String label
@param String value
@param String type = "text"
@param Integer maxLength = null
@param boolean required = true
<label>${label}
  <input type="${type}" name="${name}" value="${value}" maxlength="${maxLength}" required="${required}">
</label>
