@import java.util.List
@param String name
@param String label
@param List<String> options
@param String value
<label>${label}
  <select name="${name}">
    @for(String option : options)
      <option value="${option}" selected="${option.equals(value)}">${option}</option>
    @endfor
  </select>
</label>
