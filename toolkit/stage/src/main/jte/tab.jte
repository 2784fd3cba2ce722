@param String id
@param String label
@param String key
@param boolean selected = false
<button role="tab" aria-controls="${id}" aria-selected="${String.valueOf(selected)}" data-action="selectTab" data-key="${key}">${label}</button>
