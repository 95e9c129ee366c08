<script lang="ts">
  interface Props {
    levels: number[];
    shortest: number;
    onchange: (shortest: number) => void;
  }
  const { levels, shortest, onchange }: Props = $props();

  const position = $derived(levels.findLastIndex((level) => level >= shortest));
  const meaning = $derived.by(() => {
    if (position === levels.length - 1) return "Everything";
    return position === 0 ? "Final beams only" : `Dropped branches of ${levels[position]} tokens or more`;
  });
</script>

<label title={meaning}>
  Detail
  <input
    type="range"
    max={levels.length - 1}
    value={position}
    disabled={levels.length === 1}
    aria-valuetext={meaning}
    oninput={({ currentTarget }) => onchange(levels[currentTarget.valueAsNumber] ?? 1)}
  />
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  input {
    width: 96px;
    height: 20px;
    background: linear-gradient(var(--line), var(--line)) center / 100% 2px no-repeat;
    appearance: none;
  }
  input::-webkit-slider-thumb {
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--ink);
    appearance: none;
  }
  input::-moz-range-thumb {
    width: 12px;
    height: 12px;
    border: 0;
    background: var(--ink);
  }
</style>
