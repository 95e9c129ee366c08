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
  input:disabled {
    opacity: 0.35;
  }
</style>
