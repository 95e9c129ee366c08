<header>
  <h1><a href="#tree">otherwords</a></h1>
  <nav aria-label="Views"><span aria-current="page">Tree</span></nav>
</header>

<style>
  header {
    display: flex;
    flex: none;
    gap: 36px;
    height: 44px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--rule);
    line-height: 43px;
  }
  h1 {
    font-size: 15px;
  }
  a {
    color: inherit;
    text-decoration: none;
  }
  nav {
    display: flex;
    gap: 24px;
  }
  [aria-current] {
    margin-bottom: -1px;
    border-bottom: 2px solid;
    font-weight: 600;
  }
</style>
